"""A round's findings as JSON. Submissions are numbers in it: their places in `Round.everyone`."""

import base64
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from indexer.model import Submission
from indexer.people import ClassScores
from indexer.pipeline.findings import Coverage, Finding, Findings, FoundGroup, Marks, Replayable, Replayed
from indexer.results import FileShare, GroupKind, Reason

Stored = dict[str, Any]
_SCORES = ("can_be_judged", "a", "b", "score")


def findings_json(findings: Findings, everyone: Sequence[Submission]) -> Stored:
    """Each pair's `judged` must be `Replayed`."""
    number = {one.key: place for place, one in enumerate(everyone)}
    pairs = []
    for a, b, score, reason, similarity, share_a, share_b, judged, solutions in findings.pairs:
        assert isinstance(judged, Replayed)
        shares = _share_json(share_a), _share_json(share_b)
        pairs.append((number[a.key], number[b.key], score, reason, similarity, *shares, judged.number, solutions))
    return {
        "pairs": pairs,
        "groups": [(kind, [number[one.key] for one in members], text) for kind, members, text in findings.groups],
        "twins": [[number[one.key] for one in twins] for twins in findings.twins],
        "judged": sorted(number[key] for key in findings.judged),
        "best": [(number[key], score) for key, score in findings.best_score.items() if score],
        "scores": [
            (
                [[number[key] for key in keys] for keys in each.solutions],
                [_array_json(getattr(each, n)) for n in _SCORES],
            )
            for each in findings.scores
        ],
    }


def restore(stored: Stored, everyone: Sequence[Submission], source: Replayable, findings: Findings) -> None:
    """`source` replays the round."""
    for a, b, score, reason, similarity, share_a, share_b, cohort, (one, other) in stored["pairs"]:
        measured = score, Reason(reason), similarity, _share_of(share_a), _share_of(share_b)
        findings.add(Finding(everyone[a], everyone[b], *measured, Replayed(source, cohort), (one, other)))
    for kind, members, excerpt in stored["groups"]:
        findings.groups.append(FoundGroup(GroupKind(kind), [everyone[number] for number in members], excerpt))
    findings.twins += [[everyone[number] for number in twins] for twins in stored["twins"]]
    findings.judged.update(everyone[number].key for number in stored["judged"])
    for number, score in stored["best"]:
        findings.note_score(everyone[number], score)
    for solutions, arrays in stored["scores"]:
        keys = [[everyone[number].key for number in members] for members in solutions]
        findings.scores.append(ClassScores(keys, *map(_array_of, arrays)))


def _share_json(share: Coverage) -> list[Any]:
    return [share.whole, [(file.path, file.tokens, file.share) for file in share.files], *map(hex, share.marks or ())]


def _share_of(stored: list[Any]) -> Coverage:
    whole, files, *marks = stored
    recalled = Marks(*(int(each, 16) for each in marks)) if marks else None
    return Coverage(whole, tuple(FileShare(*file) for file in files), recalled=recalled)


def _array_json(array: NDArray[Any]) -> tuple[str, str]:
    return array.dtype.str, base64.b64encode(array.tobytes()).decode()


def _array_of(stored: list[str]) -> NDArray[Any]:
    return np.frombuffer(base64.b64decode(stored[1]), stored[0]).copy()
