"""Notes and withdrawals in a file that the offline page saved."""

import json
import random

import pytest

import indexer
from indexer.catalog.cases.history import History
from indexer.catalog.cases.pins import HistoryEntry
from indexer.errors import InputError
from tests.catalog.course import write
from tests.server.classes import with_a_copy


def test_notes_and_withdrawals_are_imported_once(tmp_path):
    index = indexer.Index(tmp_path / "index")
    index.add(write(tmp_path / "hw", **with_a_copy(4)))
    [pair] = index.check().pairs

    def imported(minute, verdict, note=None, reviewer="Ann", **more):
        entry = {"id": pair.id, "verdict": verdict, "note": note, "mark": f"{minute:016}", **more}
        saved = {"reviewer": reviewer, "verdicts": [entry | {"time": f"2020-01-01T10:{minute}:00Z"}]}
        (tmp_path / "verdicts.json").write_text(json.dumps(saved))
        index.import_reviews(tmp_path / "verdicts.json")
        return [(each.reviewer, each.verdict, each.note) for each in index.check().pairs[0].opinions]

    assert imported(10, None, "Ask Bo") == [("Ann", None, "Ask Bo")]
    assert index.reviews() == [] and len(index.check(new=True).pairs) == 1
    assert imported(11, "confirmed") == [("Ann", "confirmed", "Ask Bo")]
    assert imported(12, None, "Asked") == [("Ann", "confirmed", "Asked")]
    assert imported(11, "confirmed", reviewer="Ann Lee") == [("Ann", "confirmed", "Asked")]
    assert len(imported(13, "dismissed", reviewer="Bo")) == 2
    assert imported(14, "withdrawn", "Unsure", seen=[f"{11:016}"]) == [("Bo", "dismissed", ""), ("Ann", None, "Unsure")]
    assert imported(15, None, "") == [("Bo", "dismissed", "")]
    assert imported(16, "withdrawn", settles=True, seen=[f"{13:016}"]) == []
    assert len(index.review_history()) == 8
    for wrong in {"verdict": None}, {"verdict": "confirmed", "mark": "../x"}:
        with pytest.raises(InputError):
            imported(17, **wrong)


def test_each_reviewer_keeps_their_last_verdict_and_note_in_whatever_order_entries_arrive():
    for seed in range(200):
        rng, entries, expected = random.Random(seed), [], {}
        for number in range(8):
            who, note = rng.choice("ab"), rng.choice(["", f"note {number}"])
            action = rng.choice(["confirmed", "dismissed", "note", "withdrawal"])
            verdict = action if action.endswith("ed") else ""
            kept = expected.get(who, [None])[0] if action == "note" else verdict or None
            expected[who] = kept, (note := note * (action != "withdrawal"))
            said = {"verdict": verdict, "note": note, "is_note": action == "note", "reviewer": who, "signature": who}
            entries.append(HistoryEntry(key="", case="", time=str(number), submissions=(), id=str(number), **said))
        rng.shuffle(entries)
        found = sorted((each.reviewer, each.verdict, each.note) for each in History(entries).opinions)
        assert found == [(who, *said) for who, said in sorted(expected.items()) if any(said)]
