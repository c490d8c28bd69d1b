import random
import shutil
import stat
from contextlib import closing
from pathlib import Path

import pytest

from indexer import check, forget, index, reindex, set_role, status, submissions
from indexer.analysis import run
from indexer.catalog import collection_updater, garbage, opening
from indexer.catalog.reading import open_corpus
from indexer.errors import InputError, StoreError
from indexer.intake.sources.disk import DiskFile
from indexer.intake.sources.tree import Unavailable
from indexer.model import Role, digests_of
from indexer.store.location import open_store
from tests.catalog.course import names, program, query_for, state, write


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "index"


def changes(update):
    [source] = update.sources
    return source.added, source.changed, source.unchanged, source.absent, source.pruned


def stored(location, kind):
    with closing(open_store(location)) as store:
        return set(store.records.keys(kind))


def test_reindex_reads_only_what_changed_and_keeps_what_vanished_until_pruned(location, tmp_path, monkeypatch):
    hw = write(tmp_path / "hw", ann=1, bo=2, cy=3)
    assert changes(index(hw, index=location)) == (3, 0, 0, 0, 0)
    analysed, analyse = [], run.analyse
    monkeypatch.setattr(run, "analyse", lambda contents: analysed.extend(contents) or analyse(contents))
    assert changes(reindex(index=location)) == (0, 0, 3, 0, 0)

    write(hw, bo=4, di=1)
    shutil.rmtree(hw / "cy")
    assert changes(reindex(index=location)) == (1, 1, 1, 1, 0)
    assert [content.text for content in analysed] == [(hw / "bo/Main.java").read_text()]
    assert [each.name for each in submissions("hw", index=location) if each.absent] == ["cy"]
    assert state(location)["size"].documents == 3

    assert changes(reindex(index=location, prune=True)) == (0, 0, 3, 0, 1)
    found = status(index=location)
    assert (found.submissions, found.files, found.collections[0].absent, found.warnings) == (3, 3, 0, [])
    assert state(location)["size"].documents == 2


@pytest.mark.parametrize("seed", range(2))
def test_any_history_ends_like_a_fresh_index(location, tmp_path, seed):
    chance = random.Random(seed)
    classes = [write(tmp_path / name, keeper=9) for name in ("hw1", "hw2")]
    index(classes, index=location)
    for _ in range(4):
        for _ in range(8):
            student = chance.choice(classes) / chance.choice(["ann", "bo", "cy", "di"])
            action = chance.choice(["write", "write", "write", "second file", "empty", "delete"])
            if action in ("empty", "delete"):
                shutil.rmtree(student, ignore_errors=True)
            if action != "delete":
                student.mkdir(exist_ok=True)
            if action == "write":
                write(student.parent, **{student.name: chance.randrange(5)})
            if action == "second file":
                (student / "More.java").write_text(program(chance.randrange(3)))
        reindex(index=location, prune=chance.random() < 0.5)
    reindex(index=location, prune=True)
    index(classes, index=tmp_path / "fresh")
    assert state(location) == state(tmp_path / "fresh")
    kept, fresh = (check(index=place, all_pairs=True) for place in (location, tmp_path / "fresh"))
    assert (kept.pairs, kept.groups) == (fresh.pairs, fresh.groups)
    assert kept.flagged


@pytest.mark.parametrize("damage", ["missing", "empty", "only empty folders"])
def test_a_source_that_is_gone_tonight_keeps_its_content_even_under_prune(folder, tmp_path, damage):
    one, two = write(tmp_path / "one", ann=1, bo=2), write(tmp_path / "two", cy=3, di=4)
    index([one, two], index=folder)
    before = submissions("one", index=folder)
    shutil.rmtree(one)
    if damage != "missing":
        (one if damage == "empty" else one / "ann").mkdir(parents=True)
    write(two, ed=5)

    update = reindex(index=folder, prune=True)
    assert not update.complete
    assert submissions("one", index=folder) == before
    assert names(folder, "two") == ["cy", "di", "ed"]
    with open_corpus(folder) as corpus:
        assert "not up to date" in corpus.skipped("one")[0].reason

    forget(one, index=folder)
    assert reindex(index=folder, prune=True).complete
    assert submissions("one", index=folder) == before


def test_an_emptied_submission_keeps_its_code_and_comes_back(folder, tmp_path):
    hw = write(tmp_path / "hw", ann=1, bo=2)
    index(hw, index=folder)
    whole = state(folder)
    (hw / "ann/Main.java").unlink()
    reindex(index=folder)
    ann = submissions("hw", index=folder)[0]
    assert ann.absent
    assert ann.files == whole["submissions"][0].files
    write(hw, ann=1)
    reindex(index=folder)
    assert state(folder) == whole


def test_a_file_that_cannot_be_read_tonight_stays_while_the_rest_is_updated(folder, tmp_path, monkeypatch):
    hw = write(tmp_path / "hw", ann=1, bo=2)
    (hw / "ann/More.java").write_text(program(7))
    index(hw, index=folder)
    main, more = submissions("hw", index=folder)[0].files
    write(hw, ann=3)
    read = DiskFile.read

    def failing(leaf, limit):
        if leaf.name == "More.java":
            raise Unavailable("input/output error")
        return read(leaf, limit)

    with monkeypatch.context() as patch:
        patch.setattr(DiskFile, "read", failing)
        assert reindex(index=folder, prune=True).sources[0].skipped
    files = submissions("hw", index=folder)[0].files
    assert (len(files), main in files, more in files) == (2, False, True)
    reindex(index=folder)
    index(hw, index=tmp_path / "fresh")
    assert state(folder) == state(tmp_path / "fresh")


def test_a_term_whose_archive_is_damaged_is_not_pruned(folder, tmp_path):
    for term in ("2025", "2026"):
        shutil.make_archive(tmp_path / "past" / term, "zip", write(tmp_path / term, ann=1, bo=2))
    index(tmp_path / "past", layout="{year}/{person}", index=folder)
    whole = state(folder)
    assert len(whole["collections"]) == 2
    (tmp_path / "past/2025.zip").write_bytes(b"PK")
    assert not reindex(index=folder, prune=True).complete
    assert state(folder) == whole


def test_roles_change_and_templates_are_stored_but_not_searched(location, tmp_path):
    hw = write(tmp_path / "hw", ann=1, bo=2)
    index(hw, collection="cs/hw", index=location)
    index(write(tmp_path / "starter", src=3), role="template", index=location)
    assert "from current to archive" in index(hw, role="archive", index=location).sources[0].notes[0]
    reindex(index=location)
    with open_corpus(location) as corpus:
        assert corpus.collections() == {"cs/hw": Role.ARCHIVE}
        starter = digests_of(corpus.templates("cs/hw"))
        assert len(corpus.analyses(starter)) == len(corpus.contents(starter)) == 1
        assert corpus.holders(starter) == []
        assert corpus.engine.size().documents == 2
    set_role("cs/hw", "current", index=location)
    reindex(index=location)
    assert status(index=location).collections[0].role is Role.CURRENT


def test_two_sources_never_overwrite_each_others_students(folder, tmp_path):
    first, second = write(tmp_path / "2025/hw", ann=1, bo=2), write(tmp_path / "2026/hw", ann=3, cy=4)
    with pytest.raises(InputError, match="already comes from"):
        index([first, second], index=folder)
    assert not folder.exists()
    index(first, index=folder)
    with pytest.raises(InputError, match="--collection"):
        index(second, index=folder)
    index(second, collection="hw", index=folder)
    write(second, ann=5)
    assert [source.changed for source in reindex(index=folder, prune=True).sources] == [0, 1]
    assert names(folder, "hw") == ["ann", "ann (2)", "bo", "cy"]


def test_a_moved_source_is_not_a_copy_of_itself(folder, tmp_path):
    index(write(tmp_path / "here", ann=1, bo=2), collection="hw", index=folder)
    index((tmp_path / "here").rename(tmp_path / "there"), collection="hw", index=folder)
    assert names(folder, "hw") == ["ann", "bo"]
    assert reindex(index=folder).complete


def test_a_failed_analysis_is_listed_and_tried_again(folder, tmp_path, monkeypatch):
    hw = write(tmp_path / "hw", ann=program(1, comment="slow"), bo=2)
    analyse = run.analyse
    with monkeypatch.context() as patch:
        patch.setattr(
            run, "analyse", lambda every: ((c, "too slow" if "slow" in c.text else a) for c, a in analyse(every))
        )
        [skipped] = index(hw, index=folder).sources[0].skipped
    assert (skipped.path, skipped.reason, skipped.owner) == ("ann/Main.java", "too slow", "ann")
    ann = submissions("hw", index=folder)[0]
    assert (ann.files, ann.skipped) == ((), (skipped,))
    reindex(index=folder)
    index(hw, index=tmp_path / "fresh")
    assert state(folder) == state(tmp_path / "fresh")


def test_a_lost_search_index_never_answers_and_is_restored_without_sources(location, tmp_path):
    hw = write(tmp_path / "hw", ann=1, bo=1, cy=2)
    index(hw, index=location)
    whole = state(location)
    shutil.rmtree(hw)
    with closing(open_store(location)) as store:
        store.search.forget("hw")
    with pytest.raises(StoreError, match="reindex"):
        state(location)
    assert status(index=location).warnings
    reindex(index=location)
    assert state(location) == whole
    reindex(index=location, rebuild=True)
    assert state(location) == whole


@pytest.mark.parametrize("damage", ["old search", "old records", "no search", "torn segment"])
def test_a_folder_restored_in_part_is_noticed(folder, tmp_path, damage):
    hw = write(tmp_path / "hw", ann=1, bo=2)
    index(hw, index=folder)
    backup = shutil.copytree(folder, tmp_path / "backup")
    write(hw, bo=3)
    reindex(index=folder)
    whole = state(folder)
    if damage == "old records":
        shutil.copy(backup / "records.sqlite", folder)
    elif damage == "torn segment":
        for path in folder.glob("search/*/*.term"):
            path.write_bytes(path.read_bytes()[:40])
    else:
        shutil.rmtree(folder / "search")
    if damage == "old search":
        shutil.copytree(backup / "search", folder / "search")
    with pytest.raises(StoreError, match="reindex"):
        state(folder)
    reindex(index=folder)
    assert state(folder) == whole


def test_a_newer_analyser_works_from_stored_contents_and_shuts_out_the_older(location, tmp_path, monkeypatch):
    index(write(tmp_path / "hw", ann=1, bo=2), index=location)
    whole = state(location)
    shutil.rmtree(tmp_path / "hw")
    with closing(open_store(location)) as store:
        store.records.delete("analyses", list(store.records.keys("analyses")))
    with monkeypatch.context() as patch:
        patch.setattr(opening, "ANALYSER_VERSION", opening.ANALYSER_VERSION + 1)
        assert state(location) == whole
    for command in (reindex, status):
        with pytest.raises(StoreError, match="Upgrade plagindex"):
            command(index=location)


def test_replaced_contents_outlast_readers_and_then_go_unless_still_held(location, tmp_path, monkeypatch):
    hw = write(tmp_path / "hw", ann=1, bo=2, cy=3)
    index([hw, write(tmp_path / "old", di=2, ed=8)], index=location)
    index(write(tmp_path / "starter", src=3), collection="old", role="template", index=location)
    before = stored(location, "contents")
    [anns] = digests_of(submissions("hw", index=location)[:1])
    write(hw, ann=4, bo=4, cy=4)
    reindex(index=location)
    assert before < stored(location, "contents")
    monkeypatch.setattr(garbage, "GRACE_SECONDS", 0)
    reindex(index=location)
    assert before - stored(location, "contents") == before - stored(location, "analyses") == {anns}
    assert stored(location, "garbage") == set()


def test_lookups_work_and_a_second_writer_is_refused_during_a_write(folder, tmp_path):
    hw = write(tmp_path / "hw", ann=1, bo=2)
    index(hw, index=folder)
    write(hw, cy=3)
    seen = []

    def meanwhile(*_):
        with pytest.raises(StoreError, match="Another command is writing"):
            reindex(index=folder)
        with open_corpus(folder) as corpus:
            [[best]] = corpus.engine.search([query_for(corpus, corpus.submissions("hw")[0])], 1)
            seen.extend(holder.name for holder in corpus.holders([best.digest]))

    reindex(index=folder, progress=meanwhile)
    assert seen == ["ann"]


def test_the_index_is_private_and_only_made_in_an_empty_place(folder, tmp_path):
    hw = write(tmp_path / "hw", ann=1, bo=2)
    for bad in (tmp_path / "missing", "-"):
        with pytest.raises(InputError):
            index([hw, bad], index=folder)
    assert [each.name for each in index(hw, index=folder, dry_run=True).sources[0].found] == ["ann", "bo"]
    assert not folder.exists()
    with pytest.raises(InputError, match="not an index"):
        index(hw, index=hw)
    with pytest.raises(InputError, match="is a file"):
        status(index=hw / "ann/Main.java")
    folder.mkdir(0o755)
    index(hw, index=folder)
    assert stat.S_IMODE(folder.stat().st_mode) == 0o700
    Path(folder, "records.sqlite").write_bytes(b"something else" * 100)
    with pytest.raises(StoreError, match="backup"):
        status(index=folder)


def test_names_that_are_not_text_survive(location, tmp_path):
    hw = write(tmp_path / "hw\udcff", **{'Zoë, "Z" [b]': 1, "b\udce9a": 2})
    index(hw, index=location)
    assert changes(reindex(index=location)) == (0, 0, 2, 0, 0)
    assert state(location)["size"].documents == 2


def loose_files(folder, count):
    folder.mkdir(parents=True)
    for number in range(count):
        (folder / f"s{number}.java").write_text(program(number))
    return sorted(folder.iterdir())


def test_files_of_one_folder_are_one_class_and_share_their_commits(tmp_path, location, monkeypatch):
    commits, commit = [], collection_updater.commit
    monkeypatch.setattr(collection_updater, "commit", lambda *arguments: commits.append(1) or commit(*arguments))
    files = loose_files(tmp_path / "hw", 5)
    assert [source.added for source in index(files, index=location).sources] == [1] * 5
    assert names(location, "hw") == [file.name for file in files]

    files[0].unlink()
    for file in files[3:]:
        file.write_text(program(77))
    updates = reindex(index=location).sources
    assert [(bool(each.problem), each.unchanged, each.changed) for each in updates] == [
        (True, 0, 0),
        *[(False, 1, 0)] * 2,
        *[(False, 0, 1)] * 2,
    ]
    assert len(commits) == 2
    assert [source.unchanged for source in index(files[1:], index=location).sources] == [1] * 4

    with pytest.raises(InputError, match="The collection hw already comes from"):
        index(loose_files(tmp_path / "2025/hw", 2), index=location)


def test_namesakes_in_one_command_are_both_kept(tmp_path, location):
    folders = [write(tmp_path / "early", ann=1, bo=2), write(tmp_path / "late", ann=3, cy=4)]
    index(folders, collection="hw", index=location)
    assert names(location, "hw") == ["ann", "ann (2)", "bo", "cy"]
    write(folders[1], ann=5)
    assert [(each.changed, each.unchanged) for each in reindex(index=location).sources] == [(0, 2), (1, 1)]
    assert names(location, "hw") == ["ann", "ann (2)", "bo", "cy"]
