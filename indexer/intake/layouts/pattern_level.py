"""One folder level of a pattern, such as `{person}_{attempt}_{file}`, and how it splits names."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from indexer.intake.files.conventions import BY_LANGUAGE
from indexer.intake.files.names import FileType, composed, language_of, without_archive_ending, without_code_ending
from indexer.intake.layouts import shapes
from indexer.intake.layouts.identities import says_team
from indexer.intake.sources.tree import Leaf, Node, is_archive

Fields = dict[str, str]
"""What a name gives for each field. Each `*` is a field too, under a name that no pattern can use."""

WILDCARD = "*"
_USUAL_FORMS = {
    "attempt": re.compile(r"\d{4}-\d\d-\d\d([-_T ][\d:.-]+)?|[^\W\d_]*\d+", re.IGNORECASE),
    "id": re.compile(r"[^\W_]*\d[^\W_]*"),
    "year": re.compile(r"\d{4}"),
    "file": re.compile(r"(?!\d+[-_ ]).+", re.DOTALL),
}
_MOST_SPLITS = 200


class PatternLevel:
    def __init__(self, literals: list[str], fields: list[str]) -> None:
        """There is a literal, possibly empty, before, between and after the fields."""
        self._literals = literals
        self.fields = [f"{WILDCARD}{n}" if field == WILDCARD else field for n, field in enumerate(fields)]

    def split(self, nodes: list[Node]) -> tuple[dict[Node, Fields], list[tuple[Node, list[str]]]]:
        """The fields of each node that fits; and the nodes whose person is in doubt, with the candidates.

        `li_wei_1_hw.zip` fits in three ways. The form of the fields decides, and then how the other names are made.
        """
        possible = {node: splits for node in nodes if (splits := self._likeliest(node))}
        uses = Counter(
            value for splits in possible.values() for value in {item for split in splits for item in split.items()}
        )
        sure = {splits[0].get("person") for splits in possible.values() if len(splits) == 1}

        def support(split: Fields) -> tuple[int, bool]:
            common = [uses[item] for item in split.items() if item[0] not in ("person", "id")]
            return min(common, default=0), split.get("person") in sure

        chosen, open_questions = {}, {}
        for node, splits in possible.items():
            if len(splits) > 1 and "person" in self.fields:
                best = max(map(support, splits))
                splits = [split for split in splits if support(split) == best]
                if best == (1, False) and len({split["person"] for split in splits}) > 1:
                    open_questions[node] = splits
            chosen[node] = splits[0]
        # Where the shortest name would join two who may be different people, they are kept apart and compared.
        longest = {node: max(splits, key=lambda split: len(split["person"])) for node, splits in open_questions.items()}
        joined = Counter(short for short, _ in {(chosen[n]["person"], longest[n]["person"]) for n in longest})
        doubted = [node for node in longest if joined[chosen[node]["person"]] > 1]
        chosen |= {node: longest[node] for node in doubted}
        return chosen, [(node, list(dict.fromkeys(s["person"] for s in open_questions[node]))) for node in doubted]

    def _likeliest(self, node: Node) -> list[Fields]:
        name = composed(node.name)
        stem = without_archive_ending(name) if is_archive(node) else name
        if node.type is FileType.CODE and "file" not in self.fields:
            stem = without_code_ending(name)
        splits = self._splits(stem) or self._splits(name)
        if len(splits) > 1:
            usual = [
                sum(bool(_USUAL_FORMS[f].fullmatch(split[f])) for f in split if f in _USUAL_FORMS) for split in splits
            ]
            splits = [split for split, count in zip(splits, usual, strict=True) if count == max(usual)]
        if len(splits) > 1 and "person" in self.fields:  # The word "team" alone is nobody's name.
            splits = [s for s in splits if not (s["person"].isalpha() and says_team(s["person"]))] or splits
        if len(splits) > 1 and "file" in self.fields and isinstance(node, Leaf):
            splits = _declared(splits, node) or splits
        if len(splits) > 1 and "attempt" in self.fields:
            # A date is one attempt, and its day is not another. A word with a separator in it is part of a name.
            dated = [split for split in splits if re.match(r"\d{4}-\d\d-\d\d", split["attempt"])]
            splits = dated[-1:] or [split for split in splits if split["attempt"].isalnum()] or splits
        return splits

    def _splits(self, name: str) -> list[Fields]:
        """Those with the shortest first fields come first."""
        if not name.startswith(self._literals[0]):
            return []
        dead_ends: set[tuple[int, int]] = set()

        def following(number: int, start: int) -> Iterator[Fields]:
            if number == len(self.fields):
                yield from [{}] * (start == len(name))
                return
            if (number, start) in dead_ends:
                return
            field, literal, any_fits = self.fields[number], self._literals[number + 1], False
            for end in range(start + (not field.startswith(WILDCARD)), len(name) + 1):
                if name.startswith(literal, end):
                    for rest in following(number + 1, end + len(literal)):
                        any_fits = True
                        yield {field: name[start:end], **rest}
            if not any_fits:
                dead_ends.add((number, start))

        return list(islice(following(0, len(self._literals[0])), _MOST_SPLITS))


def _declared(splits: list[Fields], leaf: Leaf) -> list[Fields]:
    """Those in which the file has the name that its code gives it."""
    conventions = BY_LANGUAGE.get(language_of(leaf.name))
    if not conventions or not conventions.declares_name:
        return []
    text = shapes.text_in(leaf)
    return [split for split in splits if conventions.declares_name(split["file"].partition(".")[0], text)]
