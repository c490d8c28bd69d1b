"""People whom release 0.1.0 read wrongly keep their verdicts, reports, partners and removals.

PLAGINDEX_TEST_KILLS sets how often an upgrade and an import are killed.
"""

import json
import os
import random
import re
import shutil
import signal
import subprocess
import sys
import tarfile
import time
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

import indexer
from indexer.catalog.stored import Manifest, RecordType, Source
from indexer.store.location import open_store
from tests.catalog.test_crashes import interruptions
from tests.stores import STORES, fresh_location

KILLS = int(os.environ.get("PLAGINDEX_TEST_KILLS", "2"))
DOWNLOADS = ("teams", "groups", "logins")
KINDS = [*RecordType, "verdicts"]


@pytest.fixture
def course(tmp_path):
    with tarfile.open(Path(__file__).parents[1] / "data/release-0.1.0-identities.tar.xz") as archive:
        archive.extractall(tmp_path, filter="data")
    return tmp_path / "course"


@pytest.fixture
def cases(course):
    return json.loads((course / "recorded.json").read_text())["cases"]


def restore(course, location, root):
    """Puts the records of format 1 on any store, as if the release had read the downloads at `root`."""
    recorded = json.loads((course / "recorded.json").read_text())["root"]
    with closing(open_store(course / "index")) as old, closing(open_store(location, create=True)) as new:
        sources = [Source.of(record.value) for record in old.records.find(RecordType.SOURCES)]
        moved = {source.key: replace(source, path=source.path.replace(recorded, str(root))) for source in sources}
        for kind in KINDS:
            records = list(old.records.find(kind))
            if kind == RecordType.SOURCES:
                records = [source.record() for source in moved.values()]
            elif kind == RecordType.MANIFESTS:
                manifests = (Manifest.of(each.value.replace(recorded.encode(), bytes(root))) for each in records)
                records = [replace(each, source=moved[each.source].key).record() for each in manifests]
            new.records.put(kind, records)


def pairs_in(index, collection):
    return {(p.a, p.b): p for p in index.check(collection).pairs if "/" not in p.a + p.b}


@pytest.mark.parametrize("store", STORES[:2])
@pytest.mark.parametrize("moved", [False, True])
def test_all_follows_the_mended_identities(course, cases, tmp_path, store, moved):
    with fresh_location(store, tmp_path) as location, indexer.Index(location) as index:
        restore(course, location, tmp_path / "gone" if moved else course)
        assert index.status().format == 2
        [teams] = pairs_in(index, "teams").values()
        assert (teams.disputed, teams.note) == (True, "Same maze / Only a team-mate")

        for name in DOWNLOADS if moved else ():
            index.add(course / name, collection=name)
        for _ in range(2):
            assert index.reindex().complete
        assert {name: [one.name for one in index.submissions(name)] for name in DOWNLOADS} == {
            "teams": [f"Team {letter}" for letter in "ABCDE"],
            "groups": ["Group 1", "Group 2", "Group 3"],
            "logins": ["Lee, Al", "Ng, Cy", "Oz, Di", "Wu, Bo"],
        }
        assert "Gone" not in repr(index.submissions("teams"))
        assert pairs_in(index, "teams")["Team A", "Team B"].id == teams.id
        [(names, logins)] = pairs_in(index, "logins").items()
        assert (names, logins.verdict, logins.note) == (("Lee, Al", "Wu, Bo"), "dismissed", "From the slides")
        assert ("groups/Group 1", "groups/Group 2") not in [(p.a, p.b) for p in index.check(new=True).pairs]

        for old in cases.values():
            assert index.compare_case(old).pairs
        assert index.compare_case(cases["teams/Team D-Al Dson | teams/Team D-Bo Dberg"]).flagged == []
        old = cases["logins/Lee, Al(alee) | logins/Wu, Bo(bwu)"]
        assert index.review(old, "confirmed").id == logins.id != old
        assert [event.verdict for event in index.review_history(logins.id)] == ["dismissed", "confirmed"]


def test_a_renamed_person_is_erased_under_every_name(course, tmp_path):
    folder = tmp_path / "upgraded"
    restore(course, folder, course)
    indexer.reindex(index=folder)
    indexer.remove("logins/Ng, Cy", people="sakai:alee", index=folder)
    assert [review.a for review in indexer.reviews(index=folder)] == ["teams/Team A"] * 2
    assert not re.search(b"Lee, Al|Ng, Cy", (folder / "records.sqlite").read_bytes())


def everything(location):
    with indexer.Index(location) as index:
        return (
            [index.submissions(name) for name in DOWNLOADS],
            index.review_history(),
            replace(index.status(), index=""),
            [(pair.id, pair.flagged, pair.verdict, pair.note) for pair in index.check().pairs],
            index.lookup(Path(__file__).parents[2] / "examples/course/amira").pairs,
        )


@pytest.mark.slow
def test_an_upgrade_may_stop_between_any_two_writes(course, tmp_path, monkeypatch):
    folder = shutil.copytree(course / "index", tmp_path / "cut")
    whole = everything(shutil.copytree(course / "index", tmp_path / "whole"))
    for _ in interruptions(monkeypatch, lambda: indexer.status(index=folder)):
        assert everything(folder) == whole
        shutil.rmtree(folder)
        shutil.copytree(course / "index", folder)


RUN = """
import sys, indexer
from indexer.analysis import run
from indexer.catalog.cases import reviewing
from indexer.catalog.format_1 import upgrading
with indexer.Index(sys.argv[1]) as index:
    print(flush=True)
    for file in sys.argv[2:]:
        index.import_reviews(file)
        print(file, flush=True)
"""


@pytest.mark.slow
@pytest.mark.parametrize("store", STORES[:2])
def test_kills_during_an_upgrade_and_imports_lose_nothing(course, cases, tmp_path, store):
    files = [tmp_path / f"{number}.json" for number in range(8)]
    for number, file in enumerate(files):
        said = {"verdict": ["confirmed", "dismissed"][number % 2], "note": file.stem, "time": f"2026-03-0{number + 1}"}
        verdicts = [{"id": case, **said} for case in list(cases.values())[number::3]]
        file.write_text(json.dumps({"reviewer": f"reviewer {number % 3}", "verdicts": verdicts}))

    def start(location):
        restore(course, location, course)
        process = subprocess.Popen([sys.executable, "-c", RUN, location, *files], stdout=subprocess.PIPE, text=True)
        process.stdout.readline()
        return process

    with fresh_location(store, tmp_path) as location:
        process, started = start(location), time.monotonic()
        process.communicate()
        duration, whole = time.monotonic() - started, everything(location)
    assert process.returncode == 0
    chance, killed = random.Random(store == "embedded"), 0
    while killed < KILLS:
        with fresh_location(store, tmp_path) as location:
            process = start(location)
            time.sleep(chance.uniform(0, duration))
            process.kill()
            acknowledged = {Path(line).stem for line in process.communicate()[0].splitlines()}
            killed += process.returncode == -signal.SIGKILL
            notes = {event.note for event in indexer.review_history(index=location)}
            assert notes >= acknowledged | {"Same maze", "Only a team-mate", "From the slides"}
            for file in files:
                indexer.import_reviews(file, index=location)
            assert everything(location) == whole
