"""The report in a real browser. Every test also fails on a console error or a request."""

import json
import re
import shutil
from dataclasses import replace
from io import BytesIO
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright
from pypdf import PdfReader

import indexer
from indexer.catalog.stored import party_of, version_of
from indexer.model import Skipped
from indexer.report import page_data
from indexer.report.anonymous import anonymized
from indexer.report.html import write_case_files, write_report
from indexer.results import Fragment, Group, GroupKind, Likeness, Standing
from tests.report.samples import GREETING, SUM_A, SUM_B, course, embedded, entry, one_match, pair, result, span

EXAMPLES = Path(__file__).parents[2] / "examples" / "course"
FIRST, DISMISSED, THIRD, UNFLAGGED = (each.id for each in course().pairs)


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        pytest.skip("Chromium is not on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu", "--disable-quic"])


@pytest.fixture
def page(browser, tmp_path):
    context = browser.new_context(viewport={"width": 1400, "height": 800}, offline=True)
    page, faults = context.new_page(), []
    page.on("console", lambda message: message.type in ("error", "warning") and faults.append(message.text))
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
    page.on("request", lambda request: request.url.startswith(tmp_path.as_uri()) or faults.append(request.url))
    yield page
    context.close()
    assert faults == []


@pytest.fixture
def visit(page, tmp_path):
    def visit(found, address=""):
        write_report(found, tmp_path / "report.html")
        page.goto(f"{(tmp_path / 'report.html').as_uri()}#{address}")

    return visit


def highlighted(page, side):
    return page.locator(f".pane[data-side={side}] .line.current").evaluate_all(
        "lines => lines.map(line => [...line.querySelectorAll('.now')].map(piece => piece.textContent).join(''))"
    )


def column(page, number):
    return page.locator(f"tbody td:nth-child({number})")


def test_the_overview_counts_and_leads_to_the_people_behind_a_bar(page, visit):
    visit(course())
    expect(page.locator("h1")).to_have_text("3 pairs flagged, 1 of them reviewed")
    expect(page.locator(".tile strong")).to_have_text(["5", "3", "2", "1"])
    expect(page.locator(".facts")).to_contain_text("Methodevidence")
    page.get_by_label("Best score 0.80 to 0.85: 2 submissions, 2 flagged").click()
    expect(column(page, 1)).to_have_text(["Carl Ortega", "Dee Okafor"])
    page.get_by_role("link", name="Carl Ortega").click()
    expect(page.locator(".facts")).to_contain_text("Combined coverage41%")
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
    expect(page.locator(".reasons")).to_contain_text("A was submitted first, by 2 days")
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


def test_verdicts_outlast_a_reload_and_are_saved_for_review(page, visit):
    visit(course(), f"case/{FIRST}")
    page.keyboard.press("c")
    page.get_by_label("Note").press_sequentially("admitted, jd")
    page.keyboard.press("Escape")
    page.keyboard.press("j")
    expect(page.get_by_role("button", name="Dismiss")).to_have_attribute("aria-pressed", "true")
    expect(page.get_by_label("Note")).to_have_value("Dee had leave to pair up")
    page.keyboard.press("j")
    expect(page.locator("aside .id")).to_have_text(THIRD)
    page.keyboard.press("d")
    page.reload()
    with page.expect_download() as saved:
        page.get_by_role("button", name="Save 2 verdicts").click()
    verdicts = json.loads(saved.value.path().read_text())["verdicts"]
    assert [(each["id"], each["verdict"], each["note"]) for each in verdicts] == [
        (FIRST, "confirmed", "admitted, jd"),
        (THIRD, "dismissed", ""),
    ]


def save(page, file):
    with page.expect_download() as saved:
        page.get_by_role("button", name="Save 1 verdict").click()
    return Path(shutil.copy(saved.value.path(), file))


def test_a_verdict_goes_from_an_anonymous_page_into_the_index_and_the_next_report(page, visit, tmp_path):
    index, key = tmp_path / "index", tmp_path / "key.csv"
    indexer.index(EXAMPLES, index=index)
    real = indexer.check(index=index)
    visit(anonymized(real, key))
    page.get_by_role("link", name="Start reviewing").click()
    case = page.locator("aside .id").inner_text()
    page.keyboard.press("d")
    page.get_by_label("Note").fill("partners")
    file = save(page, tmp_path / "verdicts.json")
    shown = file.read_text() + (tmp_path / "report.html").read_text()
    computable = [of(entry.submission) for entry in real.submissions for of in (party_of, version_of)]
    assert [value for value in computable if value in shown] == []

    assert indexer.import_reviews(file, index=index).unknown == [case]
    [review] = indexer.import_reviews(file, key=key, index=index).reviews
    assert not review.changed
    page.goto("about:blank")
    visit(indexer.check(index=index), f"case/{review.id}")
    expect(page.locator("h1")).to_have_text("This pair was dismissed")
    expect(page.get_by_label("Note")).to_have_value("partners")
    assert highlighted(page, "a")
    indexer.withdraw_review(case, key=key, index=index)
    assert indexer.reviews(index=index) == []


def test_a_page_asks_for_a_name_once_shows_a_disagreement_and_settles_it(page, visit, tmp_path):
    index = indexer.Index(tmp_path / "index")
    index.add(EXAMPLES)
    case = index.check().pairs[0].id
    index.review(case, "confirmed", "same typo", reviewer="Kim")
    visit(index.check(), f"case/{case}")
    page.get_by_label("Your name").fill("Lee")
    page.reload()
    expect(page.get_by_label("Your name")).to_be_hidden()
    page.keyboard.press("d")
    page.get_by_label("Note").fill("slides")
    index.import_reviews(save(page, tmp_path / "first.json"))

    page.goto("about:blank")
    visit(index.check(), "cases")
    page.get_by_label("Show").select_option("Disputed")
    page.get_by_role("link", name=case).click()
    expect(page.locator(".opinions li")).to_have_text([re.compile("by Kim.*same typo"), re.compile("by Lee.*slides")])
    page.keyboard.press("d")
    page.get_by_label("Settle it").check()
    [review] = index.import_reviews(save(page, tmp_path / "second.json")).reviews
    assert (review.verdict, review.reviewer, review.note, review.disputed) == ("dismissed", "Lee", "slides", False)
    assert index.import_reviews(tmp_path / "first.json").reviews == [review]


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
    for address in ("overview", "cases", "groups", "people", "person/0", "unchecked", f"print/{case}", f"case/{case}"):
        page.goto("about:blank")
        visit(found, address)
        expect(page.locator("main")).to_contain_text(nasty)
        assert page.locator("img").count() == 0 and page.locator("script").count() == 2
    expect(page.locator(".text").first).to_have_text(f"// {nasty}⟨U+202E⟩")


def printed(page):
    return " ".join(" ".join(sheet.extract_text() for sheet in PdfReader(BytesIO(page.pdf())).pages).split())


@pytest.mark.parametrize("way", ["command line", "saved from the report", "printed from the report"])
def test_a_case_prints_with_its_evidence_and_nobody_else(page, visit, tmp_path, way):
    if way == "command line":
        page.goto(write_case_files(course(), tmp_path / "cases")[0].as_uri())
    else:
        visit(course(), f"case/{FIRST}")
        page.keyboard.press("c")
        page.get_by_label("Note").fill("Gita saw it, as did ORTEGA's friend and the Okafors")
    if way == "saved from the report":
        page.get_by_role("link", name="Case file").click()
        with page.expect_download() as saved:
            page.get_by_role("button", name="Save as its own page").click()
        saved.value.save_as(tmp_path / "case.html")
        assert not any(word in (tmp_path / "case.html").read_text() for word in ("Carl", "Gita", "Secret", "<script"))
        page.goto((tmp_path / "case.html").as_uri())
    text = printed(page)
    for expected in (
        "Ann Lee and Bo Müller",
        "return sum;",
        "return acc;",
        "3 of the 10 others compared have this",
        "// and",
        "again",
    ):
        assert expected in text
    assert not any(name in text.lower() for name in ("carl", "ortega", "okafor", "gita"))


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
