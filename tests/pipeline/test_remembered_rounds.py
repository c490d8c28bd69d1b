import pickle
import random
import shutil
from dataclasses import replace

import pytest

import indexer
from indexer.catalog.cases import judgements
from indexer.catalog.opening import open_catalog
from indexer.catalog.stored import RecordType
from indexer.pipeline import check
from indexer.pipeline.rounds import remembering, replaying
from indexer.pipeline.rounds.round import Round
from tests.programs import java, methods, write

pytestmark = pytest.mark.slow

CLASSES = ("hw1", "hw2", "past")


def program(*seeds, **style):
    return java([method for seed in seeds for method in methods(seed, 2, 4)], **style)


@pytest.fixture
def index(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with indexer.Index("index") as opened:
        for number, name in enumerate(CLASSES):
            write(tmp_path / name, {f"s{n}.java": program(10 * number + n) for n in range(5)})
            write(tmp_path / name, {"copy.java": program(1 if number else 2, rename=True)})
            opened.add(name, role="archive" if name == "past" else "current")
        yield opened


def whole(result):
    """All that a caller can see of it."""
    scores = [(each.solutions, each.a.tolist(), each.b.tolist(), each.score.tolist()) for each in result.scores]
    return result, scores, [result.evidence(pair) for pair in (*result.pairs, *result.closest)]


def in_full(index, monkeypatch):
    with monkeypatch.context() as patched:
        patched.setattr(check, "RememberedRounds", lambda corpus, classes: None)
        return index.check()


def change(rng, index, folder):
    name, who, other = rng.choice(CLASSES), *rng.sample(range(7), 2)
    match rng.randrange(8):
        case 0 | 1:
            write(folder / name, {f"s{who}.java": program(*rng.sample(range(25), 2), rename=True)})
        case 2:
            write(folder / name, {f"s{who}.java": program(rng.randrange(25))})
        case 3:
            (folder / name / f"s{who}.java").unlink(missing_ok=True)
        case 4:
            write(folder, {f"starter-{name}/Main.java": program(rng.randrange(4))})
            index.add(f"starter-{name}", collection=name, role="template")
        case 5:
            write(folder, {"roster.toml": f'[people]\nann = ["*/copy.java", "{name}/s{other % 3}.java"]'})
            index.roster("roster.toml")
        case 6:
            index.set_role("past", rng.choice(["current", "archive"]))
        case 7:
            for pair in index.check().flagged[:1]:
                index.review(pair.id, "dismissed")
    index.reindex(prune=rng.random() < 0.5)


@pytest.mark.parametrize("seed", range(3))
def test_a_check_equals_a_full_one_after_any_history(index, tmp_path, monkeypatch, seed):
    rng = random.Random(seed)
    monkeypatch.setattr(replaying, "_LIVE_BYTES", (1, 10**8)[seed % 2])
    for _ in range(6):
        change(rng, index, tmp_path)
        expected = whole(in_full(index, monkeypatch))
        assert expected[0].pairs
        assert whole(index.check()) == expected
    assert whole(index.check()) == expected


def test_only_what_changed_is_searched_and_judged_again(index, tmp_path, monkeypatch):
    judged, searched, judge, search = [], [], Round.judge, remembering.outsiders_of

    def noting(inputs, *rest):
        judged.append((inputs.name, bool(inputs.outsiders)))
        return judge(inputs, *rest)

    def tonight(files):
        write(tmp_path, files)
        index.reindex()
        del judged[:], searched[:]
        index.check()
        return judged, searched

    monkeypatch.setattr(Round, "judge", noting)
    monkeypatch.setattr(remembering, "outsiders_of", lambda checked: searched.append(checked.name) or search(checked))
    assert len(tonight({})[0]) == 4
    assert tonight({}) == ([], [])
    assert tonight({"past/other.py": "def unrelated(words):\n    return sorted(words)\n"})[1] == ["hw1", "hw2"]
    assert all(is_across for _, is_across in judged)
    assert ("hw1", False) not in tonight({"hw2/late.java": program(3)})[0]
    assert ("hw2", False) in judged


def test_recalled_evidence_outlives_the_index_and_pickles(index, monkeypatch):
    expected = whole(in_full(index, monkeypatch))
    index.check()
    recalled = index.check()
    index.close()
    shutil.rmtree("index")
    assert whole(pickle.loads(pickle.dumps(recalled))) == whole(replace(recalled)) == expected


def stored_rounds():
    with open_catalog("index") as catalog:
        return len(list(catalog.records.keys(RecordType.CHECKS)))


def test_rounds_go_when_their_class_is_archived_or_anyone_is_removed(index, monkeypatch):
    index.check()
    assert stored_rounds() == 4
    index.set_role("hw2", "archive")
    index.reindex()
    assert stored_rounds() == 2
    index.remove("hw1/s4.java")
    assert stored_rounds() == 0
    save, left = remembering.RememberedRounds.save, []

    def overtaken(rounds):
        if not left:
            indexer.remove("hw1/copy.java", index="index")
        save(rounds)
        left.append(stored_rounds())

    monkeypatch.setattr(remembering.RememberedRounds, "save", overtaken)
    index.check()
    assert left == [0, 2]


def no_room():
    raise OSError("No space left on device")


@pytest.mark.parametrize("has_room", [True, False])
def test_evidence_that_left_memory_is_pinned_whole(index, tmp_path, monkeypatch, has_room):
    expected = in_full(index, monkeypatch)
    assert len({pair.a.split("/")[0] for pair in expected.flagged}) == 2
    monkeypatch.setattr(replaying, "_size", lambda cohort: 1)
    monkeypatch.setattr(replaying, "_LIVE_BYTES", 1)
    monkeypatch.setattr(judgements, "_WORTH_WORKERS", 1)
    if has_room:
        monkeypatch.setattr(replaying.StoredFiles, "judge", None)  # So nothing can be judged again.
    else:
        monkeypatch.setattr(replaying, "Shelf", no_room)
    copied = pickle.loads(pickle.dumps(index.check(new=True)))
    write(tmp_path / "hw1", {f"late{n}.java": program(2) for n in range(3)})
    index.reindex()
    for pair in expected.flagged:
        pinned = index.compare_case(pair.id)
        assert pinned.evidence(pinned.pairs[0]) == copied.evidence(pair) == expected.evidence(pair)
