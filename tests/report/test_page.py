"""The report's views, in a real browser."""

import re
from dataclasses import replace
from itertools import combinations
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from indexer.model import Commit, Role, Skipped
from indexer.people import CloseAssignment, RecurringPair, Student
from indexer.phrases import percent
from indexer.report import page_data
from indexer.results import Appearance, Arrival, Fragment, Group, GroupKind, Likeness, Sighting, Standing
from tests.report.browsers import column, overflowing, serious_faults
from tests.report.samples import (
    ANN_AND_BO,
    GREETING,
    SUM_A,
    SUM_B,
    course,
    embedded,
    entry,
    one_match,
    pair,
    result,
    span,
)

LISTS = ("overview", "cases", "groups", "people", "unchecked")
FIRST, DISMISSED, THIRD, UNFLAGGED = (each.id for each in course().pairs)


def highlighted(page, side):
    return page.locator(f".pane[data-side={side}] .line.current").evaluate_all(
        "lines => lines.map(line => [...line.querySelectorAll('.now')].map(piece => piece.textContent).join(''))"
    )


def test_the_overview_counts_and_leads_to_the_people_behind_a_bar(page, visit):
    visit(course())
    expect(page.locator("h1")).to_have_text("2 of 3 cases left to review")
    expect(page.locator(".tile strong")).to_have_text(["5", "3", "2", "1"])
    expect(page.locator(".facts")).to_contain_text("Methodevidence")
    page.get_by_label("Best score 0.80 to 0.85: 2 submissions, 1 flagged").click()
    expect(column(page, 1)).to_have_text(["Carl Ortega", "Dee Okafor"])
    page.get_by_role("link", name="Carl Ortega").click()
    expect(page.locator(".facts")).to_contain_text("Combined coverage40%")
    expect(column(page, 3)).to_have_text(["Dee Okafor", "Bo Müller"])
    page.locator("nav").get_by_role("link", name="Not checked").click()
    expect(page.locator(".card.warning")).to_contain_text("Eve Novakthe archive is encrypted")
    expect(page.locator("main")).to_contain_text("Finn Berg")


def test_cases_are_searched_filtered_sorted_and_opened_by_keyboard(page, visit):
    visit(course(), "cases")
    page.get_by_role("button", name="Score").press("Enter")
    expect(column(page, 1)).to_have_text([UNFLAGGED, THIRD, DISMISSED, FIRST])
    page.get_by_label("Show").select_option("Dismissed")
    expect(column(page, 1)).to_have_text([DISMISSED])
    page.get_by_label("Show").select_option("All")
    page.keyboard.press("Escape")
    page.keyboard.type("/muller")
    expect(column(page, 1)).to_have_text([THIRD, FIRST])
    page.get_by_role("link", name=THIRD).press("Enter")
    expect(page.locator(".who .name")).to_have_text(["Bo Müller", "Carl Ortega"])
    page.keyboard.press("j")
    expect(page.locator(".who .name")).to_have_text(["Ann Lee", "Bo Müller"])
    page.keyboard.press("Escape")
    expect(page.get_by_label("Search")).to_have_value("muller")


def test_an_edge_of_a_group_opens_its_case(page, visit):
    visit(course(), "groups")
    expect(page.locator(".excerpt")).to_contain_text("class FastReader")
    expect(page.locator(".node")).to_have_count(4)
    page.locator(".edge text", has_text="0.93").click()
    expect(page.locator("aside .id")).to_have_text(FIRST)


def test_stepping_highlights_each_match_and_aligns_the_sides(page, visit):
    visit(course(), f"case/{FIRST}")
    expect(page.locator(".reasons")).to_contain_text("A has the earlier recorded time, by 2 days")
    expect(page.locator(".quotes li")).to_have_text(["off by won", "Helo, world"])
    steps = [
        ("n", SUM_A, SUM_B, "Match 1 of 2Renamed · 31 tokens · none of the 10 others compared has this"),
        ("p", GREETING, GREETING, "Match 2 of 2Identical · 14 tokens · 3 of the 10 others compared have this"),
        ("n", SUM_A, SUM_B, "sum → acc"),
    ]
    for key, a, b, detail in steps:
        expect(page.locator(".detail")).to_contain_text(detail)
        assert (highlighted(page, "a"), highlighted(page, "b")) == (a.split("\n"), b.split("\n"))
        starts = [page.locator(f"[data-side={side}] .line.current").first for side in "ab"]
        assert starts[0].bounding_box()["y"] == pytest.approx(starts[1].bounding_box()["y"], abs=1.5)
        expect(starts[0]).to_be_in_viewport()
        expect(page.locator(".ribbons .current")).to_have_count(1)
        page.keyboard.press(key)
    page.locator("[data-side=b] .swapped").first.click()
    expect(page.locator(".detail")).to_contain_text("Match 1 of 2")
    assert set(page.locator("[data-side=b] .swapped").all_inner_texts()) == {"costs", "acc", "cost"}
    assert "".join(page.locator("[data-side=a] .grey").all_text_contents()) == "import java.util.*;"
    expect(page.locator(".label.why")).to_have_attribute("data-label", "starter code")


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_highlights_and_colours_sit_on_the_right_characters(page, visit, newline):
    part = f'größe = "😀\t漢";{newline}\t\treturn e\u0301'
    text = newline.join(["// 😀😀 naïve", "class Ä {", f"\tint f() {{ /* 𝒳 */ int\t{part} + 1; }}", "}", ""])
    visit(result([pair("a", "b")], evidence=one_match(text, part, "\t// é\n" + text)), f"case/{pair('a', 'b').id}")
    for side, line in (("a", "3"), ("b", "4")):
        assert highlighted(page, side) == part.split(newline)
        expect(page.locator(f"[data-side={side}] .line.current").first).to_have_attribute("data-number", line)
    pane = page.locator("[data-side=a]")
    assert pane.locator(".text").all_text_contents() == text.split(newline)[:-1]
    assert pane.locator(".keyword").all_text_contents() == ["class", "int", "int", "return"]
    assert pane.locator(".string").all_text_contents() == ['"😀\t漢"']


def test_overlapping_matches_in_a_long_file_are_each_shown_whole(page, visit):
    text = "".join(f"int v{number};\n" for number in range(6000))
    parts = ["int v5000;\nint v5001;\nint v5002;", "v5001;\nint v5002;\nint v5003", "int v20;"]
    spans = [span("Main.java", text, part) for part in parts]
    fragments = tuple(Fragment(each, each, Likeness.IDENTICAL, 9, 0) for each in spans)
    visit(result([pair("a", "b")], evidence=replace(one_match(text, "int"), fragments=fragments), command="compare"))
    for part in parts:
        assert highlighted(page, "b") == part.split("\n")
        expect(page.locator("[data-side=b] .line.current").first).to_be_in_viewport()
        page.keyboard.press("n")
    page.locator("[data-side=a]").evaluate("pane => pane.scrollTop = pane.scrollHeight / 2")
    expect(page.locator("[data-side=a] [data-number='3010'] .text")).to_have_text("int v3009;")


def test_the_other_side_keeps_pace_through_a_long_match(page, visit):
    short, long = ("int x;\n" * count + "int last;" for count in (100, 200))
    visit(result([pair("a", "b")], evidence=one_match(short, short, long, long), command="compare"))
    page.locator("[data-side=a] .line").last.evaluate("line => line.scrollIntoView()")
    page.locator("[data-side=a]").evaluate("pane => pane.scrollTop -= 100")
    expect(page.locator("[data-side=b] .line").last).to_be_in_viewport()


@pytest.mark.parametrize(("path", "coloured"), [("essay.PDF", False), ("Main.java.txt", True)])
def test_prose_wraps_and_has_no_syntax_colours(page, visit, path, coloured):
    text = "class Act { } " + "and so on " * 200 + "The end."
    visit(result([pair("a", "b")], evidence=one_match(text, "The end.", path=path), command="compare"))
    assert highlighted(page, "a") == ["The end."]
    assert bool(page.locator(".keyword").count()) == coloured
    assert page.locator(".pane").first.evaluate("pane => pane.scrollWidth <= pane.clientWidth")


def test_students_text_stays_text_in_every_view(page, visit):
    nasty = "</script><!--<script><img src=x onerror=alert(1)>\"'&amp;{{7*7}}"
    names = [nasty, "__proto__", "caf\udce9\u202e"]
    quoted = dict.fromkeys(("shared_comments", "shared_strings", "reasons"), (nasty,))
    found = result(
        [pair(nasty, "__proto__", note=nasty, label=nasty)],
        [entry(nasty), entry(names[1]), entry(names[2], Standing.NOT_CHECKED)],
        one_match(f"// {nasty}\u202e\n", nasty, path=nasty, **quoted),
        options={nasty: nasty},
        groups=[Group(GroupKind.LINKED, tuple(names), nasty)],
        skipped=[Skipped(nasty, nasty, nasty)],
        notes=[nasty],
    )
    case = found.pairs[0].id
    visit(found)
    for _ in every_view(page, quote(nasty, safe=""), case):
        expect(page.locator("main")).to_contain_text(nasty)
        assert page.locator("img").count() == 0 and page.locator("script").count() == 2
    expect(page.locator(".text").first).to_have_text(f"// {nasty}⟨U+202E⟩")


def test_unflagged_pairs_are_bounded_and_the_page_says_so(page, visit, tmp_path, monkeypatch):
    monkeypatch.setattr(page_data, "UNFLAGGED_LISTED", 150)
    pairs = [pair(f"s{number}", "z", 1 - number / 500, flagged=number >= 390) for number in range(400)]
    visit(result(pairs, evidence=one_match("int x;", "x")), "cases")
    carried = {each["id"] for each in embedded(tmp_path / "report.html")["pairs"] if "evidence" in each}
    assert carried == {each.id for each in pairs[:50] + pairs[390:]}
    expect(page.locator("main")).to_contain_text("Of the 390 others, the best 150 are listed and the best 50 open")
    page.get_by_role("button", name="Show more (60 left)").click()
    expect(column(page, 1)).to_have_count(160)


def test_an_empty_result_has_every_view_in_light_and_dark(page, visit):
    visit(result(entries=[entry("a"), entry("b")]))
    expect(page.locator("h1")).to_have_text("Nothing stands out")
    for name in ("Cases", "Groups", "People", "Not checked"):
        page.locator("nav").get_by_role("link", name=name).click()
        expect(page.locator("h1")).to_have_text(name)
    page.emulate_media(color_scheme="dark")
    expect(page.locator("body")).to_have_css("background-color", "rgb(18, 21, 26)")
    page.get_by_label("Switch between light and dark").click()
    expect(page.locator("body")).to_have_css("background-color", "rgb(245, 246, 248)")


def a_ring_and_a_pair():
    """Six with the same code, whose pairs all meet in the first, one who is close to them, and two others."""
    ring = tuple(f"twin{number}" for number in range(6))
    pairs = [pair(ring[0], other, 1) for other in ring[1:]] + [pair("near", ring[0], 0.7), pair("x", "y", 0.6)]
    groups = [
        Group(GroupKind.LINKED, ("near", *ring), "int x;", ring),
        Group(GroupKind.IDENTICAL, ring, "int x;", ring),
        Group(GroupKind.LINKED, ("x", "y")),
    ]
    return result([*pairs, pair("near", "x", 0.2, flagged=False)], evidence=one_match("int x;", "x"), groups=groups)


def test_every_count_of_cases_agrees_and_takes_a_ring_for_one(page, visit):
    visit(a_ring_and_a_pair())
    expect(page.locator("h1")).to_have_text("3 cases to review")
    page.get_by_role("link", name="Start reviewing").click()
    page.keyboard.type("cjd")
    page.locator("nav").get_by_role("link", name="Overview").click()
    expect(page.locator("h1")).to_have_text("1 of 3 cases left to review")
    expect(page.locator(".tile").nth(1)).to_have_text("3cases1 to review, 1 confirmed, 1 dismissed")
    expect(page.locator(".tile").first).to_have_text("9checked8 in a flagged pair")
    expect(page.locator("nav [href='#cases'] .count")).to_have_text("3")
    page.get_by_role("link", name="All 3 cases").click()
    expect(page.locator(".controls [role=status]")).to_have_text("3 cases, and 1 pair not flagged")
    page.get_by_label("Search").fill("twin4")
    expect(column(page, 7)).to_have_text([re.compile("Confirmedgroup of 6")])


def test_the_count_of_those_checked_leads_to_just_those(page, visit):
    visit(replace(course(), submissions=[*course().submissions, entry("old", role=Role.ARCHIVE)]))
    page.get_by_role("link", name="5 checked").click()
    expect(column(page, 1)).to_have_count(5)


def test_percentages_are_those_of_the_terminal(page, visit):
    shares = [0.125, 0.285, 0.565, 0.004, 0.996]
    pairs = [replace(pair(f"a{n}", "b"), coverage_a=share) for n, share in enumerate(shares)]
    visit(result(pairs, evidence=ANN_AND_BO), "cases")
    expect(column(page, 5)).to_have_text([percent(share) for share in shares])


def test_nobody_is_in_the_middle_of_a_group_with_the_same_code(page, visit):
    visit(a_ring_and_a_pair(), "groups")
    card = page.locator(".group").first
    points = "(all, names) => all.map(one => names.map(name => one.getAttribute(name)).join())"
    ends = [end for n in "12" for end in card.locator("line:not(.reach)").evaluate_all(points, [f"x{n}", f"y{n}"])]
    assert [ends.count(person) for person in card.locator("circle").evaluate_all(points, ["cx", "cy"])] == [1] * 7
    page.locator("nav").get_by_role("link", name="People").click()
    page.get_by_label("Search").fill("twin")
    expect(column(page, 4)).to_have_text(["6"] * 6)


def test_search_finds_names_as_people_type_them(page, visit):
    typed = {
        "Ann Lee": ["Lee, Ann", "lee ann", "annlee", "leeann"],
        "Bo Müller": ["muller", "Mueller", "MÜLLER bo", "mu\u0308ller"],
        "Łukasz Søndergård": ["lukasz", "sondergard", "soendergaard"],
        "Siobhán O’Neill-Weiß": ["o'neill", "oneill", "weiss siobhan"],
        "Işık Đorđević": ["isik", "djordjevic", "dordevic"],
        "jaeger_tom_4711": ["Tom Jäger", "4711"],
        "王小明": ["小明"],
    }
    visit(result(entries=list(map(entry, typed))), "people")
    for name, queries in typed.items():
        for query in queries:
            page.get_by_label("Search").fill(query)
            assert column(page, 1).all_inner_texts() == [name], query


def two_assignments():
    """From git, with a class list."""
    commit = Commit("1a2b3c4d5e", "2026-03-01T14:05:00+01:00", branch="from-cy")
    night = Sighting("2026-03-02T03:00:00+00:00", 92)
    at_once = Appearance(100, (Arrival(commit, 92),), (night,), "2026-02-01T03:00:00+00:00")
    steps = tuple(Arrival(Commit(f"{n}" * 10, f"2026-02-0{n}T10:00:00+00:00"), 15 * n) for n in (1, 2, 3))
    a, b = replace(ANN_AND_BO.a, appearance=at_once), replace(ANN_AND_BO.b, appearance=Appearance(90, steps))
    names = [f"{work}/{who}" for work in ("hw1", "hw2") for who in ("ann", "bo", "cy")]
    entries = [replace(one, submission=replace(one.submission, collection=one.name[:3])) for one in map(entry, names)]
    entries.append(replace(entry("hw2/ann@1a2b3c4d", version=commit), under_check=False))
    pairs = [pair("hw1/ann", "hw1/bo"), pair("hw2/ann@1a2b3c4d", "hw2/cy", 0.8), pair("hw2/bo", "hw2/cy", 0.7)]
    people = [
        Student("ann", ("hw1/ann", "hw2/ann", "hw2/ann@1a2b3c4d"), "Ann Lee", sections=("Mon",)),
        Student("bo", ("hw1/bo", "hw2/bo"), "Bo Müller", sections=("Tue",)),
        Student("cy", ("hw1/cy", "hw2/cy"), unlisted=True),
        Student("dee", (), "Dee Okafor", sections=("Mon",), missing=("hw1", "hw2")),
    ]
    close = (
        CloseAssignment("hw1", "hw1/ann", "hw1/bo", pairs[0].id, 1, 3, True),
        CloseAssignment("hw2", "hw2/ann", "hw2/bo", "x", 2, 3, False),
    )
    recurring = [RecurringPair("ann", "bo", close, 2, 3, 0.01)]
    return result(pairs, entries, replace(ANN_AND_BO, a=a, b=b), people=people, recurring=recurring)


def test_a_course_shows_sections_absentees_and_a_person_in_all_assignments(page, visit):
    visit(found := two_assignments(), "cases")
    page.get_by_label("Section").select_option("Mon")
    expect(column(page, 1)).to_have_text([each.id for each in found.pairs[:2]])
    page.get_by_label("Search").fill("muller")
    page.get_by_role("link", name="hw1/ann").click()
    expect(page.locator(".facts")).to_contain_text("NameAnn LeeSectionMon")
    expect(page.locator(".card", has_text="Their cases in other").locator("a.id")).to_have_text([found.pairs[1].id])
    expect(page.locator(".recurring li")).to_contain_text(["hw1: closest of 3 pairs", "hw2: 2nd closest of 3 pairs"])
    page.locator("nav").get_by_role("link", name="Not checked").click()
    expect(page.locator(".card", has_text="Handed in nothing: 1")).to_contain_text("Dee OkaforMonhw1, hw2")
    expect(page.locator(".card", has_text="Not on the class list: 1").get_by_role("link")).to_have_text(["cy"])


def test_a_case_between_repositories_says_when_the_lines_came(page, visit):
    visit(found := two_assignments(), f"case/{found.pairs[1].id}")
    for fact in (
        "A is the work as it was in commit 1a2b3c4d, not the version that counts.",
        "A: 92 of 100 matched lines first came in one commit, 1a2b3c4d, dated 2026-03-01 14:05 +0100.",
        "That commit is on a side branch. The other 8 could not be traced to a commit.",
        "plagindex first saw the lines on 2026-03-02",
        "B: 90 matched lines came over 3 commits",
        "The largest brought 45: 33333333",
        "This does not show who copied.",
        "(from-cy)",
    ):
        expect(page.locator("aside")).to_contain_text(fact)
    page.get_by_role("link", name="Case file").click()
    expect(page.locator(".first-page")).to_contain_text("92 of 100 matched lines")
    expect(page.locator(".paper")).not_to_contain_text("from-cy")


def every_view(page, name, case):
    for address in (*LISTS, f"person/{name}", f"print/{case}", f"case/{case}"):
        page.evaluate("address => go('#' + address)", address)
        yield address


def test_long_names_fit_every_view_in_any_window(page, visit):
    names = [f"{n}Wolfeschlegelsteinhausenbergerdorff_Maximiliane_LATE_471100_assignsubmission" * 2 for n in range(5)]
    pairs = [pair(names[0], names[1], note=names[0]), pair(names[1], names[2]), pair(names[3], names[4])]
    groups = [Group(GroupKind.LINKED, tuple(names[:3]), names[0]), Group(GroupKind.LINKED, tuple(names[3:]))]
    evidence = one_match(f"int {names[0]};", names[0], path=f"{names[0]}.java", shared_comments=(names[0],))
    visit(result(pairs, evidence=evidence, groups=groups, skipped=[Skipped(*names[:3])], options={"paths": names[0]}))
    for width in (320, 760, 1100):
        page.set_viewport_size({"width": width, "height": 700})
        for address in every_view(page, names[1], pairs[0].id):
            assert overflowing(page) == [], (width, address)
        assert page.locator(".pane").first.bounding_box()["width"] > 300


def test_the_keyboard_reaches_every_pair_of_a_dense_group(page, visit):
    pairs = [pair(a, b) for a, b in combinations("abcde", 2)]
    visit(result(pairs, evidence=ANN_AND_BO, groups=[Group(GroupKind.LINKED, tuple("abcde"))]), "groups")
    missing = {f"#case/{each.id}" for each in pairs}
    for _ in range(50):
        page.keyboard.press("Tab")
        tag, address = page.evaluate("[document.activeElement.tagName, document.activeElement.getAttribute('href')]")
        missing.discard(address)
        if tag == "SUMMARY" and missing:
            page.keyboard.press("Enter")
            expect(page.locator(".group table")).to_be_visible()
    assert not missing


@pytest.mark.parametrize(("scheme", "width"), [("light", 1400), ("dark", 380)])
def test_axe_finds_no_serious_fault_in_any_view(page, visit, scheme, width):
    visit(replace(course(), people=two_assignments().people, recurring=two_assignments().recurring))
    page.emulate_media(color_scheme=scheme)
    page.set_viewport_size({"width": width, "height": 800})
    for address in every_view(page, "Ann Lee", FIRST):
        page.keyboard.press("c")
        assert serious_faults(page) == [], address
