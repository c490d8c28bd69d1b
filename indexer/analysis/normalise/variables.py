"""Follows each variable's writes and reads, to drop dead code and to undo extracted constants and variables."""

import numpy as np

from indexer.analysis.hashing import mixed
from indexer.analysis.syntax.annotation import SCOPES, among
from indexer.analysis.syntax.parsing import Parsed
from indexer.analysis.syntax.tree import Tree
from indexer.arrays import Indices, Mask, changes, is_in, sorted_with_places
from indexer.frozen import frozen
from indexer.languages.grammar import Binding, Grammar, Pass
from indexer.languages.kinds import FIELDS, IS_LITERAL, IS_TOKEN, NodeKind, NodeRole

_WRITES = (NodeKind.ASSIGN, NodeKind.UPDATE, NodeKind.INCREMENT, NodeKind.DECREMENT)
_ROUNDS = 4
"""How long a chain of dead variables or of constants is followed."""
_LARGEST_DEAD_BRANCH = 40
"""In tokens. A larger one is somebody's work, whether it runs or not."""


@frozen
class Simplified:
    dropped: Mask
    uses: Indices
    """The only reads of variables that are written once. Each stands for the value at the same place in `values`."""
    values: Indices


def simplify(tree: Tree, parsed: Parsed, grammar: Grammar, member_begins: Indices) -> Simplified:
    mentions = _Mentions(tree, parsed, grammar, member_begins)
    mentions.unname_called_variables()
    if Pass.DEAD_CODE in grammar.passes:
        mentions.drop_overwritten_initialisers()
        mentions.drop_counters_starts()
    if Pass.CONSTANTS in grammar.passes:
        mentions.propagate_constants()
    if Pass.DEAD_CODE in grammar.passes:
        mentions.dropped |= _never_run(tree, parsed, mentions.changeable)
        mentions.drop_dead_writes()
    uses, values = mentions.inline_single_uses() if Pass.INLINING in grammar.passes else np.zeros((2, 0), np.intp)
    tree.kind[tree.mask(NodeKind.DECLARED, NodeKind.OWN_FIELD)] = NodeKind.VARIABLE
    return Simplified(mentions.dropped, uses, values)


class _Mentions:
    """Every name of a variable. The arrays go by mention, which is ordered by name, file and place."""

    def __init__(self, tree: Tree, parsed: Parsed, grammar: Grammar, member_begins: Indices) -> None:
        self.tree, self.dropped = tree, np.zeros(len(tree), np.bool_)
        self.changeable = np.zeros(len(tree), np.bool_)
        """Marks the nodes that got their value from a field which another file could set."""
        nodes = tree.nodes(NodeKind.VARIABLE, NodeKind.DECLARED, NodeKind.OWN_FIELD, NodeKind.ATTRIBUTE)
        if grammar.calls_variables:
            calls = tree.nodes(NodeKind.CALL)
            nodes = np.sort(np.append(nodes, calls[tree.are(tree.parent[calls], NodeKind.INVOCATION)]))
        file = parsed.file_of(tree.start[nodes]).astype(np.uint64)
        names, order = sorted_with_places(mixed(mixed(tree.spelling[nodes]) + file))
        self.node = nodes = nodes[order]
        self.declares = tree.are(nodes, NodeKind.DECLARED)
        self.member = np.searchsorted(member_begins, tree.start[nodes], "right")
        self.variable, self.is_local, self.is_global = self._resolved(changes(names), grammar)

        self.target = np.where(tree.are(nodes, NodeKind.ATTRIBUTE), tree.parent[nodes], nodes)
        self.holder = tree.parent[self.target]
        self.context = tree.parent[self.holder]
        self.value = np.minimum(tree.after[self.target], len(tree) - 1)
        self.in_field = tree.are(self.context, *FIELDS)
        writes = tree.are(self.holder, *_WRITES) & tree.is_first(self.target)
        self.stores = writes & (self.in_field | tree.are(self.context, NodeKind.STATEMENT, NodeKind.FOR))
        self.assigns = self.stores & tree.are(self.holder, NodeKind.ASSIGN)
        self.assigns &= tree.after[self.target] < tree.after[self.holder]  # Pruning can leave no value at all.
        self.reads = ~self.declares & ~self.stores
        self.is_lent = tree.are(self.holder, NodeKind.ADDRESS, NodeKind.LENT)
        is_bare = self.declares & tree.are(self.holder, NodeKind.DECLARATOR, NodeKind.STATEMENT, *FIELDS)
        is_bare &= ~tree.are(self.context, NodeKind.PARAMETER)
        self.steps = tree.are(self.holder, NodeKind.EACH) & tree.is_first(self.target)
        is_unpacked = tree.are(self.holder, NodeKind.LIST) & tree.is_first(self.holder)
        is_unpacked &= tree.are(self.context, NodeKind.ASSIGN, NodeKind.EACH)
        self.gives_value = writes | (self.declares & ~is_bare) | self.steps | is_unpacked
        self.dropped[nodes[is_bare]] = True

    def _resolved(self, is_new_name: Mask, grammar: Grammar) -> tuple[Indices, Mask, Mask]:
        """A name means its latest declaration that is in scope, or else a field. Marks the locals, and the globals."""
        tree, places = self.tree, np.arange(len(self.node))
        scope = np.zeros(len(places), np.intp)
        scope[self.declares] = tree.enclosing(self.node[self.declares], tree.mask(*SCOPES[grammar.binding]))
        declares_local = self.declares & ~tree.are(scope, NodeKind.CLASS_BODY, NodeKind.CLASS)
        first = np.maximum.accumulate(np.where(is_new_name, places, 0))
        latest = self._declarations(declares_local, tree.after[scope], first, grammar.binding)
        is_variable = ~tree.are(self.node, NodeKind.ATTRIBUTE, NodeKind.OWN_FIELD) & (declares_local | ~self.declares)
        is_local, is_global = is_variable & (latest >= first), np.zeros(len(places), np.bool_)
        if grammar.hoists:  # A use that no declaration explains can be of any in its member, or of a global.
            is_free, in_member = is_variable & ~is_local, first * (len(tree) + 1) + self.member
            is_global = declares_local & (tree.parent[scope] == 0)
            escapes = is_in(in_member, in_member[is_free]) | (is_global & is_in(first, first[is_free]))
            is_local &= ~escapes[latest]
        return np.where(is_local, 2 * latest + 1, 2 * first), is_local, is_global

    def _declarations(self, declares: Mask, scope_end: Indices, first: Indices, binding: Binding) -> Indices:
        """For each mention, the one that declares it. Where there is none, one before the `first` of its name."""
        tree, places = self.tree, np.arange(len(self.node))
        found = np.append(-1, np.maximum.accumulate(np.where(declares, places, -1)))[:-1]
        searching = places
        while len(searching := searching[found[searching] >= first[searching]]):
            searching = searching[self.node[searching] >= scope_end[found[searching]]]
            found[searching] = found[found[searching]]  # Each round doubles the stride.
        if binding is Binding.DECLARATION:  # In `let x = x + 1`, the second is an earlier x.
            own_end = np.zeros(len(places) + 1, np.intp)
            declarator = tree.enclosing(self.node[declares], tree.mask(NodeKind.ASSIGN, *SCOPES[binding]))
            is_target = tree.are(declarator, NodeKind.ASSIGN) & (self.node[declares] < tree.after[declarator + 1])
            own_end[places[declares]] = tree.after[declarator] * is_target
            found = np.where((found >= first) & (self.node < own_end[found]), found[found], found)
        return np.where(declares, places, found)

    def _count(self, marked: Mask) -> Indices:
        """For each mention, how many of its variable's mentions are marked."""
        return np.bincount(self.variable[marked], minlength=2 * len(self.node))[self.variable]

    def _spread(self, marked: Mask, nodes: Indices) -> Indices:
        """For each mention, the node of its variable's one marked mention, or 0."""
        table = np.zeros(2 * len(self.node), np.intp)
        table[self.variable[marked]] = nodes[marked]
        return table[self.variable]

    @property
    def _alive(self) -> Mask:
        return ~self.dropped[self.node]

    @property
    def _defines(self) -> Mask:
        return self.assigns & self._alive & (self._count(self.gives_value) == 1)

    @property
    def _is_literal(self) -> Mask:
        return IS_LITERAL.take(self.tree.kind[self.value])

    def unname_called_variables(self) -> None:
        """Their names are the author's, whatever a library calls its functions."""
        is_declared = self._count(self.declares) > 0
        self.tree.spelling[self.node[is_declared & self.tree.are(self.node, NodeKind.CALL)]] = 0

    def drop_overwritten_initialisers(self) -> None:
        """In `int x = 0; x = f();`, the 0 is a matter of habit."""
        first = np.flatnonzero((self.declares & self.assigns & self.is_local & self._is_literal)[:-1])
        second, third = first + 1, np.minimum(first + 2, len(self.node) - 1)
        reads_itself = self.reads[third] & (self.variable[third] == self.variable[first])
        reads_itself &= self.node[third] < self.tree.after[self.holder[second]]
        block = self.tree.parent[self.context]
        overwrites = (self.assigns[second] & ~reads_itself) | self.is_lent[second]
        overwrites &= self.node[second] < self.tree.after[block[first]]  # The other branch's value is no initial one.
        first = first[(self.variable[second] == self.variable[first]) & overwrites]
        self.dropped |= self.tree.subtrees(self.holder[first])
        self.gives_value[first[block[first] == block[first + 1]]] = False

    def drop_counters_starts(self) -> None:
        """The `i = 0` that is left when a rewrite has made a counting loop of a `while`."""
        is_zero = self.tree.are(self.value, NodeKind.NUMBER) & among(self.tree.spelling[self.value], "0")
        starts = np.flatnonzero((self.assigns & is_zero)[:-1] & self.steps[1:] & ~changes(self.variable)[1:])
        self.dropped |= self.tree.subtrees(self.holder[starts])

    def propagate_constants(self) -> None:
        tree, is_kept = self.tree, self._count(self.is_lent) == 0
        block = tree.enclosing(self.node, tree.mask(NodeKind.BLOCK))
        is_kept &= ~self.is_local | (self._spread(self.declares, block) == block)  # Not `let x; if (c) { x = true }`.
        for _ in range(_ROUNDS):
            constants = self._defines & (self.is_local | self.in_field | self.is_global) & self._is_literal
            constants &= is_kept
            if not constants.any():
                break
            literal = self._spread(constants, self.value)
            uses = self.reads & (literal > 0) & (self.target == self.node)
            tree.kind[self.node[uses]] = tree.kind[literal[uses]]
            tree.spelling[self.node[uses]] = tree.spelling[literal[uses]]
            is_open = self._count(constants & (tree.are(self.context, NodeKind.FIELD) | self.is_global)) > 0
            self.changeable[self.node[uses]] = is_open[uses] | self.changeable[literal[uses]]
            self.reads &= ~uses
            self.dropped |= tree.subtrees(self.holder[constants])
        self.dropped |= tree.subtrees(self.holder[self.in_field & self.assigns & self._is_literal])

    def drop_dead_writes(self) -> None:
        """Of variables that nothing reads and no other file could. A value that has effects stays."""
        tree = self.tree
        is_private = self._count(self.declares & tree.are(self.context, NodeKind.PRIVATE_FIELD)) > 0
        acts = tree.mask(NodeKind.CALL, NodeKind.BLOCK, *_WRITES)
        has_effect = tree.count_within(self.holder, acts) > acts[self.holder]
        is_hidden = (self.is_local | is_private) & (self._count(self.is_global) == 0)
        for _ in range(_ROUNDS):
            alive = self._alive
            dead = self.stores & is_hidden & alive & (self._count(self.reads & alive) == 0)
            if not dead.any():
                break
            self.dropped |= tree.subtrees(np.append(self.holder[dead & ~has_effect], self.target[dead]))
            self.dropped[self.holder[dead]] = True

    def inline_single_uses(self) -> tuple[Indices, Indices]:
        tree, reads = self.tree, self.reads & self._alive
        read = self._spread(reads, self.node)
        single = self._defines & self.is_local & (self._count(reads) == 1) & (read >= tree.after[self.holder])
        single &= self._spread(reads, self.member) == self.member
        single[single] = tree.count_within(self.holder[single], tree.mask(*_WRITES)) == 1
        self.dropped[self.holder[single]] = self.dropped[self.node[single]] = True
        return read[single], self.value[single]


def _never_run(tree: Tree, parsed: Parsed, changeable: Mask) -> Mask:
    """Small branches and loops whose condition is constant, and every such condition."""
    branches = tree.nodes(NodeKind.IF, NodeKind.CHOICE, NodeKind.LOOP)
    branches = branches[tree.child_count[branches] >= 2]
    branches = branches[~changeable[branches + 1]]
    zero, one = (tree.are(branches + 1, NodeKind.NUMBER) & among(tree.spelling[branches + 1], each) for each in "01")
    never = branches[tree.are(branches + 1, NodeKind.FALSE) | zero]
    always = branches[(tree.are(branches + 1, NodeKind.TRUE) | one) & ~tree.are(branches, NodeKind.LOOP)]
    dead = np.append(never + 2, tree.after[always + 2][tree.child_count[always] == 3])
    if len(never):  # In `if (false); else f();`, the only branch is the one that runs.
        parts, role = parsed.parts(tree, NodeKind.IF)
        dead = dead[~(is_in(dead, parts[role == NodeRole.OTHERWISE.value]) & is_in(dead, never + 2))]
    dropped = tree.subtrees(dead[tree.count_within(dead, IS_TOKEN.take(tree.kind)) <= _LARGEST_DEAD_BRANCH])
    for decided in (never, always):
        dropped[decided] = dropped[decided + 1] = True
    return dropped
