"""Follows each variable's writes and reads, to drop dead code and to undo extracted constants and variables."""

from dataclasses import dataclass

import numpy as np

from indexer.analysis.hashing import mixed
from indexer.analysis.kinds import IS_LITERAL, Kind
from indexer.analysis.parsing import Parsed
from indexer.analysis.tree import Tree
from indexer.arrays import Indices, Mask, changes

_SCOPES = (
    *(Kind.BLOCK, Kind.FOR, Kind.EACH, Kind.LAMBDA, Kind.TRY, Kind.CATCH),
    *(Kind.METHOD, Kind.CALLBACK, Kind.CLASS_BODY, Kind.CLASS),
)
_WRITES = (Kind.ASSIGN, Kind.UPDATE, Kind.INCREMENT, Kind.DECREMENT)
_ROUNDS = 4
"""How long a chain of dead variables or of constants is followed."""


@dataclass(frozen=True)
class Simplified:
    dropped: Mask
    uses: Indices
    """The only reads of variables that are written once. Each stands for the value at the same place in `values`."""
    values: Indices


def _resolve(tree: Tree, parsed: Parsed, names: Indices) -> tuple[Indices, Mask]:
    """Numbers the variable that each name refers to, and marks the numbers that are local."""
    declares = tree.are(names, Kind.DECLARED)
    scope = np.zeros(len(names), np.intp)
    scope[declares] = tree.enclosing(names[declares], tree.mask(*_SCOPES))
    declares &= ~tree.are(scope, Kind.CLASS_BODY, Kind.CLASS)

    # One sort of (name, file, place) puts each use after the declarations that it could refer to.
    place_bits = np.uint64(len(names).bit_length())
    name = mixed(tree.spelling[names] + parsed.file_of(tree.start[names]).astype(np.uint64)) >> place_bits
    keys = np.sort(name << place_bits | np.arange(len(names), dtype=np.uint64))
    order = (keys & ((np.uint64(1) << place_bits) - np.uint64(1))).astype(np.intp)
    places = np.arange(len(names))
    first = np.maximum.accumulate(np.where(changes(keys >> place_bits), places, 0))
    latest = np.maximum.accumulate(np.where(declares[order], places, -1))
    local = (latest >= first) & (names[order] < tree.after[scope[order[latest]]])
    local &= ~tree.are(names[order], Kind.ATTRIBUTE, Kind.OWN_FIELD)
    variable = np.empty(len(names), np.intp)
    variable[order] = np.where(local, 2 * latest + 1, 2 * first)
    return variable, np.arange(2 * len(names)) % 2 == 1


def simplify(tree: Tree, parsed: Parsed) -> Simplified:
    names = tree.nodes(Kind.VARIABLE, Kind.DECLARED, Kind.OWN_FIELD, Kind.ATTRIBUTE)
    variable, is_local = _resolve(tree, parsed, names)
    declares = tree.are(names, Kind.DECLARED)
    target = np.where(tree.are(names, Kind.ATTRIBUTE), tree.parent[names], names)
    holder = tree.parent[target]
    writes = tree.are(holder, *_WRITES) & tree.is_first(target)
    context = tree.parent[holder]
    in_field = tree.are(context, Kind.FIELD, Kind.PRIVATE_FIELD)
    is_statement = writes & (in_field | tree.are(context, Kind.STATEMENT, Kind.FOR))
    reads = ~declares & ~is_statement
    is_bare = declares & tree.are(holder, Kind.DECLARATOR) & ~tree.are(context, Kind.PARAMETER)
    receives = declares & ~writes & ~is_bare

    def count(marked: Mask) -> Indices:
        return np.bincount(variable[marked], minlength=len(is_local))[variable]

    dropped = np.zeros(len(tree), np.bool_)
    dropped[names[is_bare]] = True
    is_private = count(declares & tree.are(context, Kind.PRIVATE_FIELD)) > 0
    is_hidden = is_local[variable] | is_private
    defines = is_statement & tree.are(holder, Kind.ASSIGN) & (count(writes | receives) == 1)
    value = np.minimum(tree.after[target], len(tree) - 1)

    for _ in range(_ROUNDS):
        constants = defines & (is_local[variable] | in_field) & IS_LITERAL[tree.kind[value]] & ~dropped[names]
        if not constants.any():
            break
        literal = np.zeros(len(is_local), np.intp)
        literal[variable[constants]] = value[constants]
        uses = reads & (literal[variable] > 0) & (target == names)
        tree.kind[names[uses]] = tree.kind[literal[variable[uses]]]
        tree.spelling[names[uses]] = tree.spelling[literal[variable[uses]]]
        reads &= ~uses
        dropped |= tree.subtrees(holder[constants])

    dropped |= tree.subtrees(holder[in_field & writes & IS_LITERAL[tree.kind[value]]])
    dropped |= _never_run(tree)
    has_effect = np.zeros(len(names), np.bool_)
    has_effect[is_statement] = tree.count_within(holder[is_statement], tree.mask(Kind.CALL)) > 0
    for _ in range(_ROUNDS):
        alive = ~dropped[names]
        dead = is_statement & is_hidden & alive & (count(reads & alive) == 0)
        if not dead.any():
            break
        dropped |= tree.subtrees(np.append(holder[dead & ~has_effect], target[dead]))
        dropped[holder[dead]] = True

    alive = ~dropped[names]
    single = np.flatnonzero(defines & is_local[variable] & alive & (count(reads & alive) == 1))
    read_at = np.zeros(len(is_local), np.intp)
    read_at[variable[reads & alive]] = names[reads & alive]
    is_plain = tree.count_within(holder[single], tree.mask(*_WRITES)) == 1
    single = single[is_plain & (read_at[variable[single]] >= tree.after[holder[single]])]
    dropped[holder[single]] = dropped[names[single]] = True
    tree.kind[tree.mask(Kind.DECLARED, Kind.OWN_FIELD)] = Kind.VARIABLE
    return Simplified(dropped, read_at[variable[single]], value[single])


def _never_run(tree: Tree) -> Mask:
    """Branches and loops whose condition is constant."""
    branches = tree.nodes(Kind.IF, Kind.LOOP)
    branches = branches[tree.child_count[branches] >= 2]
    never = branches[tree.are(branches + 1, Kind.FALSE)]
    always = branches[tree.are(branches + 1, Kind.TRUE) & tree.are(branches, Kind.IF)]
    otherwise = tree.after[always + 2][tree.child_count[always] == 3]
    dropped = tree.subtrees(np.append(never + 2, otherwise))
    for decided in (never, always):
        dropped[decided] = dropped[decided + 1] = True
    return dropped
