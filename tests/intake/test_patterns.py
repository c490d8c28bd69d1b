"""Names that fit a pattern in several ways."""

import pytest

from tests.intake.building import find, java, submissions, texts, write, zipped


@pytest.mark.parametrize(
    ("layout", "names", "people"),
    [
        ("{person}_{attempt}_{file}", "li_wei_1_Main.java li_na_1_Main.java li_2_a_b.java", "li li_na li_wei"),
        ("{person}_{attempt}_{file}", "team_1_2_Main.java team_2_v1_A.java", "team_1 team_2"),
        ("{person}_{attempt}_{file}", "li_wei_final_Main.java li_na_draft_Main.java", "li_na li_wei"),
        ("{person}-{attempt}-{file}", "mary-jo-2026-03-01-A.java mary-lou-2026-03-01-B.java", "mary-jo mary-lou"),
        ("{person}_{file}", "li_wei_Main.java li_na_Main.java", "li_na li_wei"),
        ("{person}_{file}", "li_wei_hw.zip li_na_hw.zip", "li_na li_wei"),
        ("{person}_{file}", "ann_my_list.java ann_my_tree.java bo_my_list.java bo_my_tree.java", "ann bo"),
        ("{person}_{file}", "ann_Main.java ann_my_list.java ann_my_tree.java", "ann"),
        ("{person}_*", "li_wei_hw1.zip li_na_hw1.zip", "li_na li_wei"),
        ("{person}_{id}", "li_wei_4711.java li_na_4712.java", "li_na li_wei"),
        ("{id}_{person}", "4711_li_wei.java 4712_li_na.java", "li_na li_wei"),
    ],
)
def test_a_separator_inside_a_name_joins_no_two_people(tmp_path, layout, names, people):
    write(tmp_path, {n: zipped({"A.java": java(n)}) if n.endswith(".zip") else java(n) for n in names.split()})
    assert list(texts(tmp_path, layout=layout)) == people.split()
    assert "may be from" not in find(tmp_path, layout=layout).grouping


def test_where_nothing_settles_a_name_they_are_compared_and_the_choices_are_named(tmp_path):
    write(tmp_path, {"li_wei_Bank.java": java("a"), "li_na_Maze.java": java("b")})
    assert list(texts(tmp_path, layout="{person}_{file}")) == ["li_na", "li_wei"]
    assert "li_na_Maze.java may be from li or li_na." in find(tmp_path, layout="{person}_{file}").grouping


def test_files_without_an_attempts_folder_are_one_attempt(tmp_path):
    write(tmp_path, {path: java(path) for path in ("ann/A.java", "ann/B.java", "bo/1.java", "bo/2.java")})
    found = texts(tmp_path, layout="{person}/{attempt}")
    assert {name: len(files) for name, files in found.items()} == {"ann": 2, "bo": 1, "bo (2)": 1}


@pytest.mark.parametrize(("layout", "name"), [("{person}_{attempt}_{file}", "bo"), (None, "bo_1_work.pdf")])
def test_someone_who_handed_in_only_a_pdf_is_not_checked(tmp_path, layout, name):
    write(tmp_path, {"ann_1_Main.java": java("a"), "bo_1_work.pdf": "%PDF", "info.csv": "", "assignment.pdf": "%PDF"})
    found = submissions(tmp_path, layout=layout)
    assert len(found) == 2
    assert (found[name].files, found[name].skipped[0].reason) == ((), "no code in it, only .pdf")
