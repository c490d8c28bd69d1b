"""Removes what a copier can add or drop without thought: types, modifiers, brackets, qualifiers and boxes."""

import numpy as np

from indexer.analysis.syntax.annotation import among
from indexer.analysis.syntax.parsing import Parsed
from indexer.analysis.syntax.tree import Tree
from indexer.arrays import Indices, Mask, inside, is_in
from indexer.languages.grammar import Boxes, Grammar, Modifiers
from indexer.languages.kinds import NodeKind

_TYPES = (NodeKind.TYPE, NodeKind.TYPE_NAME, NodeKind.TYPE_ARGUMENTS)
_NOISE = (NodeKind.IMPORT, NodeKind.IGNORED, NodeKind.MODIFIERS, *_TYPES)


def pruned(parsed: Parsed, grammar: Grammar) -> Tree:
    """The code without its annotations."""
    _keep_what_modifiers_say(parsed, grammar.modifiers)
    tree = parsed.tree
    noise = tree.nodes(*_NOISE, NodeKind.ANNOTATION)
    if any(parsed.problems):  # Recovery from an error can put any code inside an import, a type or an annotation.
        holds_code = tree.count_within(noise, tree.mask(NodeKind.BLOCK, NodeKind.STATEMENT)) > 0
        tree.kind[noise[holds_code]], noise = NodeKind.OTHER, noise[~holds_code]
    return _plain(tree, noise, parsed, grammar)


def pruned_annotations(parsed: Parsed, grammar: Grammar) -> Tree | None:
    """The annotations alone, if there are any."""
    if not len(annotations := parsed.tree.nodes(NodeKind.ANNOTATION)):
        return None
    tree = parsed.tree.without(~parsed.tree.subtrees(annotations))
    return _plain(tree, tree.nodes(*_NOISE), parsed, grammar)


def _plain(tree: Tree, noise: Indices, parsed: Parsed, grammar: Grammar) -> Tree:
    whole = tree.nodes(NodeKind.STRING, NodeKind.TABLE)
    dropped = inside(len(tree), np.append(noise, whole + 1), tree.after[np.append(noise, whole)])
    tree = tree.without(dropped | tree.mask(NodeKind.WRAPPER, NodeKind.LABELLED))
    declarators = tree.nodes(NodeKind.DECLARATOR)
    tree.kind[declarators[tree.child_count[declarators] == 2]] = NodeKind.ASSIGN
    return tree.without(_boxes(tree, grammar.boxes) | _qualifiers(tree, parsed, grammar.type_initials))


def _keep_what_modifiers_say(parsed: Parsed, words: Modifiers) -> None:
    tree = parsed.tree
    modifiers = tree.nodes(NodeKind.MODIFIERS)
    modified, start = tree.parent[modifiers], tree.start[modifiers]
    private = parsed.hasher(start, np.minimum(start + len(words.private), tree.stop[modifiers]))
    tree.kind[modified[among(private, words.private) & tree.are(modified, NodeKind.FIELD)]] = NodeKind.PRIVATE_FIELD
    annotated, is_method = tree.child_count[modifiers] > 0, tree.are(modified, NodeKind.METHOD)
    tree.kind[modified[annotated & is_method]] = NodeKind.CALLBACK
    owner = tree.parent[tree.parent[modified]]
    is_top_level = tree.parent[tree.parent[owner]] == 0
    is_public = among(tree.spelling[modifiers], words.exported)
    tree.kind[modified[is_method & is_public & is_top_level & is_in(owner, modified[is_public])]] = NodeKind.EXPORTED


def _boxes(tree: Tree, boxes: Boxes) -> Mask:
    """`Integer.valueOf(x).intValue()` is x."""
    calls = tree.nodes(NodeKind.CALL)
    calls = calls[tree.are(calls + 1, NodeKind.ARGUMENTS) & ~tree.is_first(calls)]
    arguments, receiver = tree.child_count[calls + 1], tree.parent[calls] + 1
    boxing = calls[
        (arguments == 1) & among(tree.spelling[calls], boxes.boxing_calls) & among(tree.spelling[receiver], boxes.types)
    ]
    unboxing = calls[(arguments == 0) & among(tree.spelling[calls], boxes.unboxing_calls)]
    both = np.append(boxing, unboxing)
    return _marked(tree, both, both + 1, tree.parent[both], tree.parent[boxing] + 1)


def _qualifiers(tree: Tree, parsed: Parsed, type_initials: str) -> Mask:
    """`this.x` and `Type.x` are x, so a member can move to another class unseen."""
    qualified = tree.nodes(NodeKind.ACCESS, NodeKind.INVOCATION, NodeKind.REFERENCE)
    qualified = qualified[tree.child_count[qualified] > 0]
    receiver = qualified + 1
    initial = parsed.data[tree.start[receiver]]
    is_type = tree.are(receiver, NodeKind.VARIABLE) & is_in(initial, np.frombuffer(type_initials.encode(), np.uint8))
    # It is no type if this file declares a variable of that name.
    declared = tree.nodes(NodeKind.DECLARED)
    named, variables = (
        tree.spelling[nodes] + parsed.file_of(tree.start[nodes]).astype(np.uint64)
        for nodes in (receiver[is_type], declared)
    )
    is_type[is_type] = ~is_in(named, variables)
    outer_this = tree.are(receiver, NodeKind.ACCESS) & tree.are(tree.after[receiver] - 1, NodeKind.THIS)
    idle = is_type | outer_this | tree.are(receiver, NodeKind.THIS, NodeKind.QUALIFIER)
    # Such a member stays an attribute until scopes are resolved: no local variable can hide it.
    accesses = qualified[idle & tree.are(qualified, NodeKind.ACCESS)]
    members = tree.after[accesses] - 1
    tree.kind[members[tree.are(members, NodeKind.ATTRIBUTE)]] = NodeKind.OWN_FIELD
    # A call keeps its access, which tells it from the call of a variable.
    return tree.subtrees(receiver[idle]) | _marked(tree, accesses[~tree.are(members, NodeKind.CALL)])


def _marked(tree: Tree, *nodes: Indices) -> Mask:
    mask = np.zeros(len(tree), np.bool_)
    mask[np.concatenate(nodes)] = True
    return mask
