"""Working on many classes, pairs or files at once changes no result, and repeats no work."""

import os
from collections import Counter

import pytest

import indexer
from indexer import forks
from indexer.catalog.cases import judgements
from indexer.evidence import alignment, source_text
from indexer.pipeline import case_evidence
from indexer.pipeline.rounds import remembering, replaying
from indexer.pipeline.rounds.round import Round
from indexer.report import classmates
from tests.pipeline.test_remembered_rounds import in_full, no_room, program, whole
from tests.programs import EVERY_DISGUISE, honest_class, java, methods, write

pytestmark = pytest.mark.slow


@pytest.fixture
def two_cores(monkeypatch):
    monkeypatch.setattr(forks, "core_count", lambda: 2)
    monkeypatch.setattr(forks, "can_fork", lambda: True)  # The test runner's own threads hold nothing of ours.


@pytest.fixture
def index(tmp_path, monkeypatch):
    """Six classes, the third of which is larger. Each has a copy of one program, and one of a classmate's."""
    monkeypatch.chdir(tmp_path)
    with indexer.Index("index") as opened:
        for number in range(6):
            files = {f"s{n}.java": program(100 * number + n) for n in range(16 if number == 2 else 4)}
            files |= {"ring.java": program(999, 50 + number), "copy.java": program(100 * number, rename=True)}
            opened.add(write(tmp_path / f"hw{number}", files))
        yield opened


def test_a_class_that_is_read_in_workers_gives_the_same_passages(tmp_path, monkeypatch, two_cores):
    files = {f"s{n}/Main.java": program(100 * n) for n in range(15)} | {"copy/Main.java": program(0, rename=True)}
    result = indexer.scan(write(tmp_path, files))
    evidence = result.evidence(pair := result.flagged[0])
    serial = classmates.Classmates(result).at(pair, evidence, evidence.fragments[0])
    monkeypatch.setattr(classmates, "_WORTH_A_FORK", 0)
    assert len(serial.passages) == 2
    assert classmates.Classmates(result).at(pair, evidence, evidence.fragments[0]) == serial


@pytest.mark.parametrize("has_room", [True, False])
def test_small_classes_are_judged_in_workers_and_found_as_one_by_one(index, tmp_path, monkeypatch, two_cores, has_room):
    expected, judge = whole(in_full(index, monkeypatch)), Round.judge
    assert {pair.a[:3] == pair.b[:3] for pair in expected[0].flagged} == {True, False}

    def noting(inputs, *rest):
        (tmp_path / "judged" / f"{inputs.name} {os.getpid()}").touch()
        return judge(inputs, *rest)

    (tmp_path / "judged").mkdir()
    monkeypatch.setattr(Round, "judge", noting)
    monkeypatch.setattr(remembering, "_SMALL_CLASS", 25_000)
    monkeypatch.setattr(remembering, "_ROUNDS_WORTH_A_FORK", 2)
    monkeypatch.setattr(remembering, "_MOST_WAITING", 7)
    if not has_room:
        monkeypatch.setattr(replaying, "Shelf", no_room)
    result = index.check()
    places = [path.name.split() for path in (tmp_path / "judged").iterdir()]
    assert {name for name, process in places if int(process) == os.getpid()} == {"hw2"}
    assert whole(result) == whole(index.check()) == expected


def test_a_worker_starts_no_workers(two_cores):
    def processes(batch):
        return [{os.getpid(), *dict(forks.on_all_cores(lambda _: [os.getpid()], [[1], [2]])).values()}]

    for _, found in forks.on_all_cores(processes, [[1], [2]]):
        assert len(found - {os.getpid()}) == len(found) == 1


@pytest.mark.parametrize("has_room", [True, False])
def test_pinning_parses_each_file_once_if_it_has_room(index, monkeypatch, has_room):
    expected, parsed, located = in_full(index, monkeypatch), Counter(), source_text.located
    drawn = {pair.id: expected.evidence(pair) for pair in expected.flagged}

    def counting(contents):
        parsed.update(content.digest for content in contents)
        return located(contents)

    monkeypatch.setattr(forks, "core_count", lambda: 1)
    monkeypatch.setattr(judgements, "_WORTH_WORKERS", 1)
    monkeypatch.setattr(source_text, "_CHARACTERS_KEPT", 1)
    monkeypatch.setattr(case_evidence, "_CHARACTERS_AHEAD", 1)
    if not has_room:
        monkeypatch.setattr(source_text, "Shelf", no_room)
    with index.reporting(new=True):
        monkeypatch.setattr(source_text, "located", counting)
    assert (set(parsed.values()) == {1}) == has_room
    for case, evidence in drawn.items():
        pinned = index.compare_case(case)
        assert pinned.evidence(pinned.pairs[0]) == evidence


def test_pairs_align_together_as_they_do_alone(tmp_path, monkeypatch):
    given, stolen = methods(7, 1), methods(100)
    files = honest_class(8) | {f"given{n}.java": java(given + methods(n, 1) + stolen[n:]) for n in range(3)}
    files |= {f"{style}.java": java(stolen, **{style: True}) for style in EVERY_DISGUISE}
    files |= {"twin.java": files["s001.java"], "other twin.java": files["s002.java"]}
    files |= {
        f"Shape{n}.java": f"interface Shape{n} {{ /* the area inside, and then its border */ double area{n}(); }}"
        for n in range(3)
    }
    write(tmp_path, {f"class/{name}": text for name, text in files.items()} | {"starter/Main.java": java(given)})

    def scanned():
        return whole(indexer.scan(tmp_path / "class", template=tmp_path / "starter", all_pairs=True))

    together = scanned()
    assert len(together[0].flagged) > 20
    monkeypatch.setattr(alignment, "_SYMBOLS_AT_ONCE", 1)
    assert scanned() == together
