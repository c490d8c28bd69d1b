import pytest

from indexer.errors import InputError
from indexer.intake.preview import preview
from tests.intake.building import PACKERS, find, java, reasons, submissions, texts, under, write, zipped

ANN = {"Main.java": java("ann"), "my_list.java": java("ann's list")}
BOB = {"Main.java": java("bob")}
CLASS = under("ann", ANN) | under("bob", BOB)


def flat(prefix, files):
    return {prefix + path: content for path, content in files.items()}


GRADESCOPE = """---
submission_11:
  :submitters:
  - :name: Ann Lee
    :sid: '007'
    :email: ann@example.edu
  :created_at: 2026-03-01 14:05:59.123456000 -08:00
  :results: !ruby/hash:ActiveSupport::HashWithIndifferentAccess
    score: 1.0
submission_12:
  :submitters:
  - :name: Bob Ray
    :email: bob@example.edu
  - :name: Cy Fox
    :sid: '9'
"""
EXPORTS = {
    "plain": ("ann", "bob", CLASS),
    "moodle folders": (
        "Lée, Ann",
        "Team_7",
        under("Lée, Ann_12345_assignsubmission_file", ANN) | under("Team_7_77_assignsubmission_file_", BOB),
    ),
    "moodle flat": (
        "Ann Lee",
        "Bob Ray",
        flat("Ann Lee_1_assignsubmission_file_", ANN) | {"Bob Ray_2_assignsubmission_file_hw.zip": zipped(BOB)},
    ),
    "canvas": (
        "leeann",
        "raybob",
        {
            "leeann_LATE_4711_998877_Main-1.java": ANN["Main.java"],
            "leeann_LATE_4711_998878_my_list.java": ANN["my_list.java"],
            "raybob_4712_998879_Main.java": BOB["Main.java"],
        },
    ),
    "canvas anonymous": ("anon_a7Xk2", "anon_88", flat("LATE_anon_a7Xk2_9988_", ANN) | flat("anon_88_9989_", BOB)),
    "blackboard": (
        "a_lee",
        "bray",
        flat("HW_1_final_a_lee_attempt_2026-03-01-14-05-59_", ANN)
        | flat("HW_1_final_bray_attempt_2026-03-02-09-00-00_", BOB)
        | {"HW_1_final_bray_attempt_2026-03-02-09-00-00.txt": "Name: Bob Ray (bray)\nAssignment: HW_1_final\n"},
    ),
    "brightspace": (
        "Ann Lee-Wu",
        "Bob Ray",
        flat("1111-2222 - Ann Lee-Wu - Dec 5, 2024 1149 AM - ", ANN)
        | under("1112-2222 - Bob Ray - Dec 15, 2024 905 PM", BOB)
        | {"index.html": "<html>"},
    ),
    "gradescope": (
        "Ann Lee",
        "Bob Ray & Cy Fox",
        under(
            "assignment_5_export",
            under("submission_11", ANN) | under("submission_12", BOB) | {"submission_metadata.yml": GRADESCOPE},
        ),
    ),
    "github classroom": (
        "jo-ann",
        "jo-bob",
        under("hw-1-submissions", under("hw-1-jo-ann", ANN) | under("hw-1-jo-bob", BOB)),
    ),
    "artemis": (
        "ga12ann",
        "ga34bob",
        under("cs1-Sort-2-801-ga12ann", ANN) | {"cs1-Sort-2-802-ga34bob.zip": zipped(BOB)},
    ),
    "artemis anonymous": (
        "student-801",
        "student-802",
        under("cs1-Sort-801-student-submission.git", ANN) | under("cs1-Sort-802-student-submission.git", BOB),
    ),
}


@pytest.mark.parametrize("packing", ["folder", "wrapped", *PACKERS])
@pytest.mark.parametrize("export", EXPORTS)
def test_every_export_gives_the_people_and_code_of_the_clean_folder(tmp_path, export, packing):
    ann, bob, files = EXPORTS[export]
    if packing == "folder":
        source = write(tmp_path / "hw", files)
    elif packing == "wrapped":
        source = write(tmp_path, {"hw.zip": zipped(under("Download", files) | {"__MACOSX/._x": b"\0"})}) / "hw.zip"
    else:
        source = write(tmp_path, {f"hw{packing}": PACKERS[packing](files)}) / f"hw{packing}"
    assert texts(source, prose=True) == {ann: ANN, bob: BOB}
    discovery = find(source)
    assert {found.collection for found in discovery.found} == {"hw"}
    assert discovery.skipped == []
    assert "--layout" in discovery.grouping


@pytest.mark.parametrize(
    ("export", "people", "submitted"),
    [
        ("plain", set(), ""),
        ("canvas", {"canvas:4711"}, ""),
        ("blackboard", {"blackboard:a_lee"}, "2026-03-01T14:05:59"),
        ("brightspace", {"brightspace:1111"}, "2024-12-05T11:49:00"),
        ("gradescope", {"gradescope:ann@example.edu"}, "2026-03-01T14:05:59-08:00"),
        ("github classroom", {"github:jo-ann"}, ""),
        ("artemis", {"artemis:ga12ann"}, ""),
        ("artemis anonymous", set(), ""),
    ],
)
def test_ids_and_times_are_the_platforms(tmp_path, export, people, submitted):
    name, _, files = EXPORTS[export]
    ann = submissions(write(tmp_path, files))[name]
    assert (ann.people, ann.submitted) == (people, submitted)


def test_a_moodle_number_joins_nobody_across_assignments(tmp_path):
    write(tmp_path, EXPORTS["moodle flat"][2])
    first, second = (submissions(tmp_path, collection=name)["Ann Lee"].people for name in ("hw1", "hw2"))
    assert first and second and first.isdisjoint(second)


def test_namesakes_stay_apart(tmp_path):
    write(tmp_path, under("Ann Lee_1_assignsubmission_file", ANN) | under("Ann Lee_2_assignsubmission_file", BOB))
    assert texts(tmp_path) == {"Ann Lee (1)": ANN, "Ann Lee (2)": BOB}


def test_a_later_attempt_is_its_own_submission_and_renames_nothing(tmp_path):
    write(tmp_path, under("1-2 - Ann Lee - Dec 5, 2024 905 AM", ANN))
    before = texts(tmp_path)
    write(tmp_path, under("1-2 - Ann Lee - Dec 5, 2024 105 PM", BOB))
    assert texts(tmp_path) == before | {"Ann Lee (2024-12-05 13:05:00)": BOB}
    assert {one.people for one in submissions(tmp_path).values()} == {frozenset({"brightspace:1"})}


def test_a_receipt_alone_is_a_person_who_was_not_checked(tmp_path):
    write(tmp_path, {"HW_1_b_ray_attempt_2026-03-02-09-00-00.txt": "Name: Bob Ray (b_ray)\n"})
    bob = submissions(tmp_path, prose=True)["b_ray"]
    assert (bob.owners[0].name, bob.files) == ("Bob Ray", ())
    assert "receipt" in bob.skipped[0].reason


@pytest.mark.parametrize(
    "names",
    [
        ["hw_2026_1001_ann.java", "hw_2026_1002_bob.java"],
        ["ann_2026_001_Main.java", "bob_2026_001_Main.java"],
        ["cs-hw-1-solution/A.java", "cs-hw-2-solution/B.java"],
        ["student-1/A.java", "student-2/B.java"],
        ["ann/Main.java"],
        ["ann/model/A.java", "ann/view/B.java"],
        ["build/A.java", "out/B.java", "students/C.java"],
    ],
)
def test_in_a_plain_folder_each_child_is_named_as_on_disk(tmp_path, names):
    write(tmp_path, {name: java(name) for name in names})
    found = submissions(tmp_path)
    assert set(found) == {name.split("/")[0] for name in names}
    assert all(one.files and not one.people for one in found.values())


@pytest.mark.parametrize("files", [{"pom.xml": "", "a/A.java": java("a")}, under("src", CLASS)])
def test_a_project_root_is_one_submission_unless_told_otherwise(tmp_path, files):
    project = write(tmp_path / "ann", files)
    assert list(texts(project)) == ["ann"]
    assert list(texts(project, layout="plain")) in (["a"], ["src"])


def test_a_build_file_does_not_turn_a_class_into_a_project(tmp_path):
    write(tmp_path, CLASS | under("cy", BOB) | {"pom.xml": ""})
    assert list(texts(tmp_path)) == ["ann", "bob", "cy"]


def test_a_course_folder_has_its_class_under_submissions(tmp_path):
    write(tmp_path, under("submissions", CLASS) | under("solution", BOB) | {"README.md": "Hello"})
    assert texts(tmp_path) == {"ann": ANN, "bob": BOB}
    assert [skipped.path for skipped in find(tmp_path).skipped] == ["solution"]


def test_a_folder_of_exports_gives_a_collection_each(tmp_path):
    write(tmp_path / "cs1", {"hw1.zip": zipped(EXPORTS["canvas"][2])} | under("hw2", EXPORTS["moodle flat"][2]))
    keys = [found.load().submission.key for found in find(tmp_path / "cs1").found]
    assert keys == ["cs1/hw1/leeann", "cs1/hw1/raybob", "cs1/hw2/Ann Lee", "cs1/hw2/Bob Ray"]


@pytest.mark.parametrize("layout", ["{year}/{assignment}/{person}", "{year}/{assignment}"])
def test_a_pattern_takes_a_whole_course_archive(tmp_path, layout):
    files = under("2025/hw1", CLASS) | {"2026/hw1.zip": zipped(EXPORTS["canvas"][2]), "2026/Stray.java": java("x")}
    discovery = find(write(tmp_path / "cs1", files), layout=layout)
    keys = [f"{found.collection}/{found.name}" for found in discovery.found]
    assert keys == ["cs1/2025/hw1/ann", "cs1/2025/hw1/bob", "cs1/2026/hw1/leeann", "cs1/2026/hw1/raybob"]
    assert [skipped.path for skipped in discovery.skipped] == ["2026/Stray.java"]


def test_a_pattern_gathers_flat_files_and_attempts(tmp_path):
    write(tmp_path, flat("ann-2-", ANN) | flat("ann-10-", BOB))
    assert texts(tmp_path, layout="{person}-{attempt}-{file}") == {"ann": ANN, "ann (10)": BOB}
    first, second = submissions(tmp_path, layout="{person}-{attempt}-{file}").values()
    assert first.people & second.people


def test_a_pattern_may_put_the_person_first(tmp_path):
    write(tmp_path / "cs1", under("ann/hw1", ANN) | under("ann/hw2", BOB))
    found = find(tmp_path / "cs1", layout="{person}/{task}").found
    assert [(one.collection, one.name) for one in found] == [("cs1/hw1", "ann"), ("cs1/hw2", "ann")]


@pytest.mark.parametrize("layout", ["moodel", "{person", "{a}/{a}", "**/{person}", "moodle", "x/{person}", "remotes"])
def test_a_wrong_layout_is_one_clear_error(tmp_path, layout):
    with pytest.raises(InputError, match="--layout"):
        find(write(tmp_path, CLASS), layout=layout)


def test_exclude_works_from_the_source_and_from_each_project(tmp_path):
    project = {"src/main/Main.java": java("a"), "src/test/T.java": java("t"), "src/test/Keep.java": java("k")}
    write(tmp_path, {"ann.zip": zipped(under("hw", project))} | under("bob", project) | under("solution", BOB))
    exclude = ("/solution/", "src/test/*", "!Keep.java")
    found = submissions(tmp_path, exclude=exclude)
    assert {name: [file.path for file in one.files] for name, one in found.items()} == {
        name: ["src/main/Main.java", "src/test/Keep.java"] for name in ("ann.zip", "bob")
    }
    assert reasons(found["bob"]) == {"bob/src/test/T.java": "left out by --exclude"}
    assert [skipped.path for skipped in find(tmp_path, exclude=exclude).skipped] == ["solution"]


def test_the_preview_shows_who_and_what_was_found(tmp_path):
    write(tmp_path / "hw", EXPORTS["canvas"][2] | {"foxcy_4713_998880_Main.class": b"\xca\xfe", "marks.csv": ""})
    assert list(preview([find(tmp_path / "hw")]))[1:] == [
        "",
        "Collection hw",
        "  foxcy   NOT CHECKED  [foxcy <canvas:4713>]",
        "      skipped foxcy_4713_998880_Main.class: only compiled code, no source",
        "  leeann  2 files: Main.java, my_list.java  [leeann <canvas:4711>]",
        "  raybob  1 file: Main.java  [raybob <canvas:4712>]",
        "",
        "In no submission",
        "  skipped marks.csv: not code",
        "",
        "3 submissions, 3 files; 1 not checked, 2 skipped.",
    ]


@pytest.mark.parametrize("layout", [None, "{assignment}"])
def test_one_damaged_download_leaves_the_others_as_they_were(tmp_path, layout):
    discovery = find(write(tmp_path, {"hw1.zip": b"PK", "hw2.zip": zipped(EXPORTS["canvas"][2])}), layout=layout)
    assert [found.name for found in discovery.found] == ["leeann", "raybob"]
    assert [skipped.path for skipped in discovery.unreachable] == ["hw1.zip"]


@pytest.mark.parametrize(
    ("source", "files"),
    [
        ("hw.zip", {"hw.zip": zipped({"inner.zip": zipped(CLASS)})}),
        ("hw.zip", {"hw.zip": zipped(under("Desktop/week 3", CLASS))}),
        ("hw", under("hw/hw", CLASS)),
        ("hw", under("hw/submissions", CLASS)),
    ],
)
def test_wrappers_around_a_class_are_looked_through(tmp_path, source, files):
    assert texts(write(tmp_path, files) / source) == {"ann": ANN, "bob": BOB}


def test_a_lone_folder_of_files_named_after_people_is_the_class(tmp_path):
    files = {f"s{number}.java": java(number) for number in range(6)}
    assert list(texts(write(tmp_path, under("week 3", files)))) == list(files)


def test_numbers_are_not_taken_for_logins(tmp_path):
    source = write(tmp_path / "hw-submissions", under("hw-1", ANN) | under("hw-2", BOB))
    assert texts(source) == {"hw-1": ANN, "hw-2": BOB}


def test_a_folder_among_essays_is_one_more_person(tmp_path):
    write(tmp_path, {"hw.zip": zipped({"bob.txt": "An essay.", "cy.txt": "Another."} | under("ann", ANN))})
    assert list(texts(tmp_path / "hw.zip", prose=True)) == ["ann", "bob.txt", "cy.txt"]
