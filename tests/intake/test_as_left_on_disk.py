"""Downloads after an instructor has unpacked them, added late work and made copies."""

import pytest

import indexer
from indexer.report.wording import headline
from tests.catalog.course import program
from tests.intake.building import commit, find, java, texts, under, write, zipped
from tests.programs import flagged, pairs

SEEDS = {"ann": 10, "bo": 10, "cy": 20, "dee": 30, "eli": 40}
CODE = {name: program(seed, seed + 1, seed + 2) for name, seed in SEEDS.items()}
METADATA = "".join(
    f"submission_80{n}:\n  :submitters:\n  - :name: {name}\n    :email: {name}@example.edu\n"
    for n, name in enumerate(CODE)
)
FOLDERS = {
    "plain": "{name}",
    "moodle": "{name}_80{n}_assignsubmission_file",
    "canvas": "{name}_471{n}_99880{n}_work",
    "artemis": "cs1-Sort-80{n}-{name}",
    "github": "hw-{name}",
    "gradescope": "submission_80{n}",
}


def folders(platform):
    return {name: FOLDERS[platform].format(name=name, n=n) for n, name in enumerate(CODE)}


def download(platform, names=tuple(CODE)):
    files = {f"{folders(platform)[name]}/Main.java": CODE[name] for name in names}
    return files | ({"submission_metadata.yml": METADATA} if platform == "gradescope" else {})


def honest(folder, first_seed):
    return {f"{folder}/s{n}/Main.java": program(n, n + 1, n + 2) for n in range(first_seed, first_seed + 40, 10)}


@pytest.mark.parametrize("platform", FOLDERS)
def test_a_students_zip_and_its_unpacked_folder_are_one_person(tmp_path, platform):
    files = download(platform) | {
        f"{folder}.zip": zipped({"Main.java": CODE[name]}) for name, folder in folders(platform).items()
    }
    files[f"{folders(platform)['cy']}/Main.java"] += "// Mended to compile.\n"
    result = indexer.scan(write(tmp_path / "hw-submissions", files))
    assert flagged(result) == pairs("ann bo")
    assert not result.skipped


def test_a_zip_is_read_even_if_the_folder_beside_it_holds_other_work(tmp_path):
    files = download("plain") | {"cy.zip": zipped({"Main.java": CODE["dee"]})}
    assert flagged(indexer.scan(write(tmp_path, files))) == pairs("ann bo", "cy.zip dee")


def test_unpacking_in_an_indexed_folder_brings_no_new_case(tmp_path):
    write(tmp_path / "hw", {f"{name}.zip": zipped({"Main.java": code}) for name, code in CODE.items()})
    with indexer.Index(tmp_path / "index") as index:
        index.add(tmp_path / "hw")
        index.review(index.check().flagged[0].id, "dismissed")
        write(tmp_path / "hw", download("plain"))
        index.reindex()
        assert [pair.verdict for pair in index.check().pairs] == ["dismissed"]


@pytest.mark.parametrize("platform", ["plain", "moodle", "canvas", "gradescope"])
@pytest.mark.parametrize("section", ["", "monday/"])
def test_a_download_that_was_unpacked_where_it_lies_is_no_student(tmp_path, platform, section):
    files = under(f"./{section}", download(platform) | {"all.zip": zipped(download(platform))})
    result = indexer.scan(write(tmp_path, files | (honest("friday", 100) if section else {})))
    assert [sorted(name.rpartition("/")[2] for name in pair) for pair in flagged(result)] == [["ann", "bo"]]
    assert [(item.path, item.reason.partition(",")[0]) for item in result.skipped] == [
        (f"{section}all.zip", "unpacked here")
    ]


def test_a_zip_that_only_borrows_the_names_of_classmates_is_read(tmp_path):
    borrowed = {f"{name}/Main.java": CODE["eli"] for name in ("ann", "bo", "cy")}
    result = indexer.scan(write(tmp_path, download("plain") | {"fay.zip": zipped(borrowed)}))
    assert flagged(result) == pairs("ann bo", "eli fay.zip")


@pytest.mark.parametrize("ending", [" 2", " (1)", " - Copy"])
def test_a_copy_of_a_moodle_folder_is_the_same_persons(tmp_path, ending):
    files = download("moodle") | {f"{folders('moodle')['cy']}{ending}/Main.java": CODE["cy"]}
    assert flagged(indexer.scan(write(tmp_path, files))) == pairs("ann bo")


@pytest.mark.parametrize("platform", ["plain", "moodle", "canvas"])
@pytest.mark.parametrize(("section", "layout"), [("", None), ("monday/", None), ("hw2/", "{assignment}")])
def test_a_folder_of_late_work_gives_no_all_clear(tmp_path, platform, section, layout):
    files = download(platform, ["cy", "dee", "eli"]) | under("late", download(platform, ["ann", "bo"]))
    files = under(f"./{section}", files)
    if section:
        other = "hw1" if layout else "friday"
        files |= honest(other, 100) | {f"{other}/solution/Main.java": program(1, 2, 3)}
    result = indexer.scan(write(tmp_path, files), layout=layout)
    assert headline(result).startswith("No pair is flagged, but some submissions hold several programs")
    assert f"Several separate programs are in {section}late," in result.notes[0]


def test_a_sakai_students_comment_class_is_no_feedback(tmp_path):
    files = {"timestamp.txt": "20260301140559000", "Comment.java": java("ann"), "comments.txt": "Good."}
    files |= {"feedbackText.html": "<script>solution()</script>", "Feedback Attachment(s)/A.java": java("solution")}
    assert texts(write(tmp_path, under("Lee, Ann(alee)", files))) == {"Lee, Ann": {"Comment.java": java("ann")}}


def test_no_code_is_dropped_for_a_name_that_describes_a_class(tmp_path):
    pages = {f"{name}.html": f"<script>{name}()</script>" for name in ("ann", "bo", "index")}
    write(tmp_path, pages | {"notice/app.js": "start()", "license/terms.txt": "Free", "README.md": "Marks"})
    found = find(tmp_path)
    assert [one.name for one in found.found] == ["ann.html", "bo.html", "notice"]
    assert [item.path for item in found.skipped] == ["index.html"]
    assert "index.html" in texts(tmp_path, include=("index.html",))


@pytest.fixture
def remotes(tmp_path):
    for name in ("ann", "bo", "cy"):
        commit(tmp_path / name, {"Main.java": CODE[name]})

    def listed(text):
        (tmp_path / "hw.txt").write_text(text.replace("ROOT", tmp_path.as_uri()))
        return tmp_path / "hw.txt"

    return listed


def test_a_remote_that_is_listed_again_is_one_submission_with_everyones_name(remotes):
    listed = remotes("Ann ROOT/ann\nZoe\u0308 ROOT/ann\nROOT/cy\nROOT/cy/\nROOT/cy/.git\nAnn ROOT/ann/")
    assert list(texts(listed)) == ["Ann & Zoë", "cy"]


def test_a_line_of_two_remotes_is_listed_and_not_quoted(remotes):
    found = find(remotes("ROOT/ann file://me:secret@/bo\nROOT/cy"))
    assert [one.name for one in found.found] == ["cy"]
    assert [(item.path, item.reason) for item in found.skipped] == [
        ("hw.txt, line 1", "several git remotes; give each its own line")
    ]


def test_a_class_inside_one_of_several_sections_gives_no_all_clear(tmp_path):
    write(tmp_path, honest("monday", 100) | honest("friday", 200) | under("friday/other", download("plain")))
    result = indexer.scan([tmp_path / "monday", tmp_path / "friday"])
    assert headline(result).startswith("No pair is flagged, but some submissions hold several programs")
    assert "In friday: Several separate programs are in other," in result.notes[0]


@pytest.mark.parametrize("given", ["paths", "folder", "archive", "index"])
def test_nobody_matches_themselves_in_a_second_download(tmp_path, given):
    later = download("moodle") | {f"{folders('moodle')['cy']}/Main.java": CODE["dee"] + CODE["cy"]}
    both = write(tmp_path / "both", {"hw.zip": zipped(download("moodle")), "hw (1).zip": zipped(later)})
    if given == "index":
        indexer.index(both, index=tmp_path / "index")
        result = indexer.check(index=tmp_path / "index")
    else:
        paths = {"paths": sorted(both.iterdir()), "folder": both, "archive": both / "hw.zip"}[given]
        result = indexer.scan(paths, archive=[both / "hw (1).zip"] * (given == "archive"))
        assert len(result.flagged) == 2
        assert any(note.startswith("One class was given twice.") for note in result.notes)
    assert {frozenset(name.rpartition("/")[2] for name in pair) for pair in flagged(result)} == pairs(
        "ann bo", "cy dee"
    )


def test_two_plain_folders_with_the_same_files_are_still_compared(tmp_path):
    write(tmp_path, honest("ann", 100) | honest("bo", 100))
    assert len(indexer.scan(tmp_path / "ann", archive=tmp_path / "bo").flagged) == 4


def test_late_work_in_a_second_download_is_judged_in_the_whole_class(tmp_path):
    def handed_in(count):
        name = "s{0}_80{0}_assignsubmission_file/Main.java"
        return zipped({name.format(n): program(*range(800, 808), 10 * n, 10 * n + 1) for n in range(count)})

    result = indexer.scan(write(tmp_path, {f"hw-{count}.zip": handed_in(count) for count in (20, 21, 23)}))
    assert (len(result.submissions), result.flagged) == (23, [])


def test_a_second_download_may_come_after_the_folder_was_indexed(tmp_path):
    other = {f"s{n}_90{n}_assignsubmission_file/Main.java": program(n, n + 1, n + 2) for n in (100, 110, 120)}
    folder = write(tmp_path / "term", {"hw.zip": zipped(download("moodle")), "lab.zip": zipped(other)})
    with indexer.Index(tmp_path / "index") as index:
        index.add(folder)
        write(folder, {"hw (1).zip": zipped(download("moodle"))})
        index.reindex()
        found = flagged(index.check())
    assert {frozenset(name.rpartition("/")[2] for name in pair) for pair in found} == pairs("ann bo")


@pytest.mark.parametrize("platform", ["plain", "github", "moodle"])
@pytest.mark.parametrize("wrapper", [".", "hw3"])
def test_a_download_beside_the_folder_that_it_was_unpacked_into(tmp_path, platform, wrapper):
    files = under("hw3", download(platform))
    result = indexer.scan(write(tmp_path, files | {"hw3.zip": zipped(files if wrapper != "." else download(platform))}))
    assert (len(result.submissions), len(result.flagged)) == (5, 1)
    assert [item.path for item in result.skipped] == ["hw3.zip"]


def test_a_download_with_other_work_of_the_same_length_is_read(tmp_path):
    files = download("plain")
    changed = files | {"cy/Main.java": CODE["cy"].replace("+", "-", 1)}
    assert changed != files
    assert not indexer.scan(write(tmp_path, files | {"all.zip": zipped(changed)})).skipped


def test_a_run_says_whom_it_joined_by_name_alone(tmp_path):
    result = indexer.scan(write(tmp_path, download("plain") | {"cy.zip": zipped({"Main.java": CODE["cy"]})}))
    assert "taken as one person's, so never compared: cy.zip." in result.notes[0]
