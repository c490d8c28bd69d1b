"""The views of a cohort's code. Each hashes every position, and survives other disguises."""

from collections.abc import Callable, Sequence

import numpy as np

from indexer.analysis.hashing import mixed, ngrams
from indexer.analysis.record import Analysis
from indexer.analysis.views import IS_CALLED, Run, Tokens, keyed, shapes, tokens_of, words_of
from indexer.arrays import (
    Hashes,
    Mask,
    changes,
    locate,
    remaining_in_runs,
    run_numbers,
    running_count,
    sorted_with_places,
    taken,
)
from indexer.frozen import frozen
from indexer.languages.kinds import IS_NAME, NodeKind
from indexer.scoring.policy import Policy

Files = Sequence[Analysis]


def library_names(tokens: Tokens) -> Hashes:
    """The names that several use, and most of those did not declare.

    The cohort decides, not each author, so that a method reads the same when it is taken out of its project.
    """
    called = np.flatnonzero(taken(IS_CALLED, tokens.kind))
    uses = np.sort(keyed(tokens.spelling[called], np.int32(2) * tokens.unit[called] + tokens.is_chosen[called]))
    uses = uses[changes(uses)]
    names = uses >> np.uint64(32)
    is_new = changes(names)
    return names[is_new][np.bincount(np.cumsum(is_new) - 1, np.where(uses % 2, -1, 1)) > 1]


@frozen
class Views:
    tokens: Tokens
    words: Run
    library: Hashes
    policy: Policy

    @classmethod
    def of(cls, solutions: Sequence[Files], policy: Policy, library: Hashes | None = None) -> "Views":
        tokens = tokens_of(solutions)
        return cls(tokens, words_of(solutions), library_names(tokens) if library is None else library, policy)

    def _is_own_name(self, tokens: Tokens) -> Mask:
        own = IS_NAME.take(tokens.kind)
        called = np.flatnonzero(IS_CALLED.take(tokens.kind))
        own[called] = ~locate(self.library, tokens.spelling[called].astype(np.uint64))[1]
        return own

    def _by_parts(self, hashes_of: Callable[[Tokens], Hashes]) -> Hashes:
        hashes, done = np.empty(len(self.tokens.kind), np.uint64), 0
        for part in self.tokens.parts:
            hashes[done : done + len(part.kind)] = hashes_of(part)
            done += len(part.kind)
        return hashes

    def _ngrams(self, part: Tokens, symbols: Hashes, length: int) -> Hashes:
        """A variable may count by how many mentions ago it last stood, which no renaming changes."""
        if reach := self.policy.variable_reach:
            mentions = np.flatnonzero((part.kind == NodeKind.VARIABLE.value) & ~part.statements.is_aside)
            variables = keyed(run_numbers(part.member_size)[mentions], part.spelling[mentions])
            distances = np.zeros(len(mentions), np.uint64)
            for back in range(reach, 0, -1):
                distances[back:][variables[back:] == variables[:-back]] = back
            symbols[mentions] += distances
        return part.statements.ngrams(symbols, length)

    def wording(self) -> Hashes:
        """What a lazy copy keeps."""
        hashes = np.add(self.words.spelling, 1, dtype=np.uint64)
        for at, sizes in self.words.blocks():
            ngrams(hashes[at], remaining_in_runs(sizes), self.policy.wording_length)
        return hashes

    def logic(self) -> Hashes:
        """Short runs with library names and values, which survive renaming and edits."""

        def hashes_of(part: Tokens) -> Hashes:
            symbols = keyed(part.kind, part.spelling * ~self._is_own_name(part))
            return self._ngrams(part, symbols, self.policy.logic_length)

        return self._by_parts(hashes_of)

    def shape(self) -> Hashes:
        """Long runs without any name or value, which rarely agree by chance."""
        return self._by_parts(
            lambda part: self._ngrams(part, shapes(part.kind, part.spelling), self.policy.shape_length)
        )

    def flow(self) -> Hashes:
        """Each statement's shape, with that of the statement that last used the same variable.

        It survives whatever is put between them, and any order of statements that have nothing to do with each other.
        A bare call is never that last use: it can be added anywhere.
        """
        return self._by_parts(self._flow)

    @staticmethod
    def _flow(tokens: Tokens) -> Hashes:
        statements = tokens.statements
        grams, number = statements.hashes(shapes(tokens.kind, tokens.spelling)), run_numbers(statements.sizes)
        mentions = np.flatnonzero(tokens.kind == NodeKind.VARIABLE.value)
        variables, order = sorted_with_places(
            mixed(keyed(run_numbers(tokens.member_size)[mentions], tokens.spelling[mentions]))
        )
        is_first, in_call = changes(variables), statements.is_call[number[mentions[order]]]
        latest = np.maximum.accumulate(np.arange(len(order)) * (is_first | ~in_call))
        context = np.zeros(len(order), np.uint64)
        context[order[1:]] = (grams[mentions[order]] * ~in_call)[latest[:-1]] * ~is_first[1:]
        # The tokens before a variable share its context, so that a statement weighs by its length.
        following = running_count(tokens.kind == NodeKind.VARIABLE.value)
        following[mentions] -= 1
        is_near = np.append(number[mentions], np.int32(-1)).take(following) == number
        grams += np.append(mixed(context), np.uint64(0)).take(following) * is_near
        return mixed(grams)
