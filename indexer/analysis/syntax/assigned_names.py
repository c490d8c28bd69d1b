"""What names mean in a language that declares none: an assignment makes a variable, and an import any other name."""

import numpy as np

from indexer.analysis.hashing import mixed
from indexer.analysis.syntax.parsing import Parsed
from indexer.analysis.syntax.tree import Tree
from indexer.arrays import Hashes, Indices, is_in, locate
from indexer.languages.kinds import METHODS, NodeKind, NodeRole

SCOPES = (*METHODS, NodeKind.LAMBDA, NodeKind.CLASS)


def annotate_names(parsed: Parsed, names: Indices) -> None:
    tree, role = parsed.tree, parsed.role[names]
    in_file = _in_file(tree, names, parsed)
    is_member = tree.are(tree.parent[names], NodeKind.ACCESS) & ~tree.is_first(names)
    is_plain = ~is_member & tree.are(names, NodeKind.VARIABLE, NodeKind.DECLARED, NodeKind.CALL)

    is_own = role == NodeRole.OWN_OBJECT.value
    if is_own.any():
        methods = tree.enclosing(names[is_own], tree.mask(*METHODS))
        is_method = np.bincount(methods, minlength=len(tree)) > 0
        in_method = in_file + tree.enclosing(names, is_method).astype(np.uint64)
        tree.kind[names[is_plain & is_in(in_method, in_method[is_own])]] = NodeKind.THIS
        tree.kind[names[is_own]] = NodeKind.IGNORED

    if (is_shared := role == NodeRole.SHARED.value).any():
        in_scope = in_file + tree.enclosing(names, tree.mask(*SCOPES)).astype(np.uint64)
        assigned = tree.are(names, NodeKind.DECLARED)
        tree.kind[names[assigned & is_in(in_scope, in_scope[is_shared])]] = NodeKind.VARIABLE

    is_free = is_plain & ~tree.are(names, NodeKind.THIS) & ~is_in(in_file, in_file[role == NodeRole.DECLARED.value])
    aliases = np.flatnonzero(role == NodeRole.ALIAS.value)
    aliases = aliases[np.argsort(in_file[aliases], kind="stable")]
    alias, is_alias = locate(in_file[aliases], in_file)
    tree.spelling[names[is_alias & is_free]] = tree.spelling[names[aliases[alias[is_alias & is_free]] - 1]]
    is_free &= parsed.data[tree.start[names]] != ord("_")
    _resolve_nicknames(tree, names[is_plain], in_file[is_plain], names[is_free])
    _mark_qualifiers(tree, names[is_free])


def _resolve_nicknames(tree: Tree, names: Indices, in_file: Hashes, free: Indices) -> None:
    """After `say = print` or `root = math.sqrt`, a name that is assigned nowhere else calls that function."""
    assigned = np.flatnonzero(tree.are(names, NodeKind.DECLARED))
    keys, first, count = np.unique(in_file[assigned], return_index=True, return_counts=True)
    target = names[assigned[first]]
    holder, value = tree.parent[target], np.minimum(target + 1, len(tree) - 1)
    is_nickname = (count == 1) & tree.are(holder, NodeKind.ASSIGN) & tree.are(tree.parent[holder], NodeKind.STATEMENT)
    is_nickname &= is_in(keys, in_file[tree.are(names, NodeKind.CALL)]) & (tree.after[value] == tree.after[holder])
    if not is_nickname.any():
        return
    is_path = tree.mask(NodeKind.ACCESS, NodeKind.ATTRIBUTE)
    is_path[free] = True
    is_nickname &= tree.count_within(value, ~is_path) == 0
    which, is_use = locate(keys[is_nickname], in_file)
    tree.spelling[names[is_use]] = tree.spelling[tree.after[holder[is_nickname]] - 1][which[is_use]]
    tree.kind[holder[is_nickname]] = NodeKind.IGNORED


def _mark_qualifiers(tree: Tree, free: Indices) -> None:
    """A name that its file never assigns is a module's or a class's. So `a.b.f()` is `f()`, however f is imported."""
    is_chain = np.append(tree.mask(NodeKind.ACCESS) & tree.is_first(np.arange(len(tree))), False)
    is_chain[:-1] &= tree.are(tree.parent, NodeKind.ACCESS)
    free = free[tree.is_first(free) & tree.are(tree.parent[free], NodeKind.ACCESS)]
    latest_break = np.maximum.accumulate(np.where(is_chain, 0, np.arange(len(is_chain))))
    tree.kind[latest_break[free - 1] + 1] = NodeKind.QUALIFIER


def own_attributes(tree: Tree) -> Indices:
    """Those that an object gives itself."""
    accesses = tree.parent[tree.nodes(NodeKind.THIS)]
    accesses = accesses[tree.are(accesses, NodeKind.ACCESS)]
    target = np.where(tree.are(tree.parent[accesses], NodeKind.LIST), tree.parent[accesses], accesses)
    return tree.after[accesses[tree.is_first(target) & tree.are(tree.parent[target], NodeKind.ASSIGN)]] - 1


def keep_first_declarations(tree: Tree, parsed: Parsed) -> None:
    """A scope's later assignments only write the variable."""
    assigned = tree.nodes(NodeKind.DECLARED)
    in_scope = _in_file(tree, assigned, parsed) + tree.enclosing(assigned, tree.mask(*SCOPES)).astype(np.uint64)
    tree.kind[assigned] = NodeKind.VARIABLE
    tree.kind[assigned[np.unique(in_scope, return_index=True)[1]]] = NodeKind.DECLARED


def _in_file(tree: Tree, names: Indices, parsed: Parsed) -> Hashes:
    return mixed(mixed(tree.spelling[names]) + parsed.file_of(tree.start[names]).astype(np.uint64))
