"""Whatever is printed can be typed back."""

import csv
from pathlib import Path

import pytest

import indexer
from tests.api.people import NAMES, as_json, assignment, run, sides, two


@pytest.fixture(autouse=True)
def _class(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assignment(tmp_path / "hw", 1, bo="ann", dee="cy")


def test_an_id_its_start_or_two_names_review_and_compare_the_same_case():
    indexer.index("hw")
    case = indexer.check().flagged[0]
    for typed in [case.id], [case.id[:4]], [case.id[:11].upper()], [case.a, f"hw/{case.b}"]:
        assert as_json("compare", *typed)["pairs"][0]["id"] == case.id
        assert as_json("review", *typed, "dismissed")["verdicts"][0]["id"] == case.id
        assert case.id in run("review", *typed, "--withdraw").stderr


def test_what_scan_prints_works_with_its_class_and_in_an_index_under_another_name():
    scanned = indexer.scan("hw").flagged[0]
    assert as_json("compare", scanned.id[:5], "--class", "hw")["pairs"][0]["id"] == scanned.id
    assert sides(indexer.person(scanned.a, classmates="hw").pairs) == sides([scanned])
    with pytest.raises(indexer.InputError, match="add --class"):
        indexer.compare(scanned.a, scanned.b)
    indexer.index("hw", collection="cs/2026/hw1")
    for typed in scanned.id[:5], scanned.id:
        assert sides(indexer.compare_case(typed).pairs) == sides([scanned])
        assert indexer.review(typed, "confirmed").a == f"cs/2026/hw1/{scanned.a}"


def test_the_start_of_several_ids_lists_them():
    assignment(Path("hw"), 1, bo="ann", cy="ann", dee="ann")
    indexer.index("hw")
    ids = sorted(pair.id for pair in indexer.check().flagged)
    for verb in (lambda typed: indexer.review(typed, "confirmed")), indexer.compare_case:
        with pytest.raises(indexer.InputError, match=f"could be 3 cases.*{ids[0]}, {ids[1]}, {ids[2]}"):
            verb(ids[0][:8])
    assert indexer.reviews() == []
    assert indexer.compare_case(ids[1][:13]).pairs[0].id == ids[1]
    with pytest.raises(indexer.InputError, match="first 4 characters"):
        indexer.compare_case(ids[0][:3])


def test_odd_names_work_as_the_table_and_the_csv_print_them():
    names = ["=sum", "tab\there", "Zoe\u0308 Lee", "esc\x1b[0m"]
    assignment(Path("odd"), 2, [*names, *NAMES], **{names[1]: names[0], names[3]: names[2]})
    indexer.index("odd")
    rows = list(csv.DictReader(run("check", "--format", "csv").stdout.splitlines()))
    assert {row["a"] for row in rows} == {"'=sum", names[2]}
    for row in rows:
        assert indexer.compare(row["a"], row["b"]).pairs[0].id == row["id"]
        assert indexer.compare(row["a"], row["b"], classmates="odd").pairs[0].id == row["id"]
    assert "tab\\there" in run("check").stdout
    assert indexer.remove(["tab\\there", "Zoë Lee"], dry_run=True).submissions == [f"odd/{names[2]}", "odd/tab\there"]


def test_a_courses_table_gives_names_that_one_assignment_completes():
    clones("clones", {"bo": "ann"}, {"bo": "ann"})
    layout = "{person}/{assignment}"
    assert " hw2         ann  bo " in run("scan", "clones", "--layout", layout).stdout
    indexer.index("clones", layout=layout)
    for options in {}, {"classmates": "clones", "layout": layout}:
        assert sides(indexer.compare("hw2/ann", "bo", **options).pairs) == two("ann+bo")
        with pytest.raises(indexer.InputError, match="clones/hw1/ann, clones/hw2/ann"):
            indexer.compare("ann", "bo", **options)


def test_remove_takes_a_name_that_only_one_has_and_never_guesses():
    indexer.index("hw", collection="cs/2026")
    indexer.index(assignment(Path("old"), 2, ["ann", "zed"]), collection="cs/2025", role="archive")
    case = indexer.check().flagged[0]
    refusals = {
        "ann": "cs/2025/ann, cs/2026/ann",
        "ZED": "Name it: cs/2025/zed",
        "ze": "no submission ze",
        case.id: f"Name it: cs/2026/{case.a}, cs/2026/{case.b}",
    }
    for typed, message in refusals.items():
        with pytest.raises(indexer.InputError, match=message):
            indexer.remove(["hal", typed])
    assert indexer.status().submissions == 10
    assert indexer.remove(["zed", "2026/ann"]).submissions == ["cs/2025/zed", "cs/2026/ann"]
    with pytest.raises(indexer.InputError, match="2 submissions are called ann"):
        indexer.remove("ann")
    indexer.remove("zed", readmit=True)
    assert sum(source.added for source in indexer.reindex().sources) == 1


def test_remove_takes_the_start_of_an_id_only_where_it_shows_whose_it_is():
    indexer.index(assignment(Path("ids"), 2, ["ann-4711", "bo-4799", "cy-47"]), layout="{person}-{id}")
    assert indexer.remove("id:47", dry_run=True).submissions == ["ids/cy"]
    with pytest.raises(indexer.InputError, match="only the start of id:4711"):
        indexer.remove(people="id:471")
    with pytest.raises(indexer.InputError, match="could be 3 people"):
        indexer.remove(people="id:4", dry_run=True)
    shown = []
    assert indexer.remove(people="id:471", confirm=shown.append).submissions == shown[0].submissions == ["ids/ann"]


def clones(folder, *copies):
    """One assignment for each of `copies`."""
    for number, copied in enumerate(copies, 1):
        assignment(Path("all"), number, **copied)
        for name in NAMES:
            Path(folder, name).mkdir(parents=True, exist_ok=True)
            Path("all", name).rename(f"{folder}/{name}/hw{number}")
    return folder


def test_a_row_of_a_courses_table_means_the_assignment_in_which_the_two_have_a_case():
    layout = "{person}/{assignment}"
    indexer.index(clones("clones", {}, {"bo": "ann"}), layout=layout)
    assert not indexer.compare("hw1/ann", "bo").flagged  # Having looked at it does not make it the case.
    for options in {}, {"classmates": "clones", "layout": layout}:
        assert sides(indexer.compare("ann", "bo", **options).flagged) == two("ann+bo")
        with pytest.raises(indexer.InputError, match="clones/hw1/ann, clones/hw2/ann"):
            indexer.compare("ann", "cy", **options)
    assert indexer.review(("ann", "bo"), "dismissed").a == "clones/hw2/ann"
    clones("later", {"bo": "ann"})
    Path("clones/bo/hw1").rename("old")
    Path("later/bo/hw1").rename("clones/bo/hw1")
    indexer.reindex()
    with pytest.raises(indexer.InputError, match="clones/hw1/ann, clones/hw2/ann"):
        indexer.review(("ann", "bo"), "confirmed")


def test_a_collection_is_named_by_its_course_or_as_the_table_prints_it():
    for year in "2025", "2026":
        folder = clones(year, {"bo": "ann"}, {"dee": "cy"})
        indexer.index(folder, layout="{person}/{assignment}", collection=f"cs/{year}")
    with pytest.raises(indexer.InputError, match="cs/2025/hw2, cs/2026/hw2"):
        indexer.check("hw2")
    with pytest.raises(indexer.InputError, match="no collection cs"):
        indexer.set_role("cs", "archive")
    run("index", "--collection", "cs/2025", "--role", "archive")
    assert [one.role for one in indexer.status().collections] == ["archive", "archive", "current", "current"]
    assert indexer.check("cs/2026").pairs == indexer.check().pairs
    assert indexer.check("hw2").pairs == indexer.check("cs/2026/hw2").pairs
    assert len(indexer.submissions("cs/2025")) == 2 * len(NAMES)
    Path("list.csv").write_text("Username\nann\n")
    assert indexer.roster("list.csv", collection="cs/2025").collections == ["cs/2025/hw1", "cs/2025/hw2"]


def test_remove_takes_the_name_of_a_clone_unless_other_work_has_it_too():
    indexer.index(clones("clones", {}, {}), layout="{person}/{assignment}")
    assert indexer.remove(people="bo").submissions == ["clones/hw1/bo", "clones/hw2/bo"]
    indexer.index("hw")
    for name in "bo", "cy":
        with pytest.raises(indexer.InputError, match="nothing was changed"):
            indexer.remove(people=name)
