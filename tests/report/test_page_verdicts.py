"""Verdicts and notes, from the report in a browser into the index and the next report."""

import json
import re
import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from playwright.sync_api import expect

import indexer
from indexer.catalog.cases.history import login
from indexer.catalog.stored import party_of, version_of
from indexer.report.anonymous import anonymized
from tests.report.samples import course

EXAMPLES = Path(__file__).parents[2] / "tests/data/java/course"
FIRST, DISMISSED, THIRD, _ = (each.id for each in course().pairs)


@pytest.fixture
def index(tmp_path):
    shutil.copytree(EXAMPLES, tmp_path / "course")
    index = indexer.Index(tmp_path / "index")
    index.add(tmp_path / "course")
    return index


@pytest.fixture
def case(index, visit):
    """The first case of a report from the index, open."""
    found = index.check()
    visit(found, f"case/{found.pairs[0].id}")
    return found.pairs[0].id


def said(file):
    return {(each["id"], each["verdict"], each["note"]) for each in json.loads(file.read_text())["verdicts"]}


def recorded(index):
    return [(review.verdict, review.note) for review in index.reviews()]


def pressed(page):
    return page.locator(".verdict [aria-pressed=true]")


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
    assert said(saved.value.path()) == {(FIRST, "confirmed", "admitted, jd"), (THIRD, "dismissed", None)}


def save(page, file):
    with page.expect_download() as saved:
        page.locator("#save").click()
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
    visit(indexer.check(index=index), f"case/{review.id}")
    expect(page.locator("h1")).to_have_text("This pair was dismissed")
    expect(page.get_by_label("Note")).to_have_value("partners")
    expect(page.locator(".line.current").first).to_be_visible()
    indexer.withdraw_review(case, key=key, index=index)
    assert indexer.reviews(index=index) == []


def test_a_page_asks_for_a_name_once_shows_a_disagreement_and_settles_it(page, visit, index, tmp_path):
    case = index.check().pairs[0].id
    index.review(case, "confirmed", "same typo", reviewer="Kim")
    visit(index.check(), f"case/{case}")
    page.get_by_label("Your name").fill("Lee")
    page.reload()
    expect(page.get_by_label("Your name")).to_be_hidden()
    page.keyboard.press("d")
    page.get_by_label("Note").fill("slides")
    index.import_reviews(save(page, tmp_path / "first.json"))

    visit(index.check(), "cases")
    page.get_by_label("Show").select_option("Disputed")
    page.get_by_role("link", name=case).click()
    expect(page.locator(".opinions li")).to_have_text([re.compile("by Kim.*same typo"), re.compile("by Lee.*slides")])
    page.get_by_label("Settle it").check()
    [review] = index.import_reviews(save(page, tmp_path / "second.json")).reviews
    assert (review.verdict, review.reviewer, review.note, review.disputed) == ("dismissed", "Lee", "slides", False)
    assert index.import_reviews(tmp_path / "first.json").reviews == [review]


def test_a_key_pressed_at_once_after_turning_the_page_goes_to_the_new_case(page, visit, tmp_path):
    visit(course(), f"case/{DISMISSED}")
    press = "key => document.body.dispatchEvent(new KeyboardEvent('keydown', {key, bubbles: true}))"
    page.evaluate(f"['j', 'c'].forEach({press}); location.hash = '#case/{FIRST}'; ({press})('d')")
    assert said(save(page, tmp_path / "verdicts.json")) == {(THIRD, "confirmed", None), (FIRST, "dismissed", None)}


def test_saving_again_overwrites_no_newer_verdict(page, index, case, tmp_path):
    page.keyboard.press("c")
    index.import_reviews(save(page, tmp_path / "first.json"))
    index.review(case, "dismissed", "they had leave")
    page.get_by_label("Your name").fill(login())
    index.import_reviews(save(page, tmp_path / "second.json"))
    assert recorded(index) == [("dismissed", "they had leave")]
    page.get_by_label("Note").fill("ask the tutor")
    index.import_reviews(save(page, tmp_path / "third.json"))
    assert recorded(index) == [("dismissed", "ask the tutor")]


def test_the_next_report_shows_the_index_and_saves_no_old_mark(page, visit, index, case, tmp_path):
    page.keyboard.press("c")
    file = save(page, tmp_path / "verdicts.json")
    visit(index.check(), f"case/{case}")
    expect(page.locator(".verdict")).to_contain_text("that the index does not have")
    index.import_reviews(file)
    index.review(case, "dismissed")
    visit(index.check(), f"case/{case}")
    expect(page.locator("aside .badge").first).to_contain_text("Dismissed")
    expect(page.locator("#save")).to_have_count(0)


@pytest.mark.parametrize("way", ["in the same report", "in the next report", "someone else's"])
def test_an_imported_verdict_is_withdrawn_from_the_page(page, visit, index, case, tmp_path, way):
    if way == "someone else's":
        index.review(case, "dismissed", reviewer="Kim")
    else:
        page.keyboard.press("d")
        index.import_reviews(save(page, tmp_path / "first.json"))
    if way != "in the same report":
        visit(index.check(), f"case/{case}")
    assert recorded(index) == [("dismissed", "")]
    if way == "someone else's":
        page.get_by_label("Withdraw the recorded verdicts").check()
    else:
        page.keyboard.press("d")
    expect(page.locator("aside .badge").first).to_contain_text("To review")
    index.import_reviews(save(page, tmp_path / "second.json"))
    assert recorded(index) == []


def test_a_note_without_a_verdict_is_kept(page, visit, index, case, tmp_path):
    page.get_by_label("Note").fill("ask on Monday")
    page.reload()
    index.import_reviews(save(page, tmp_path / "verdicts.json"))
    page.evaluate("localStorage.clear()")
    visit(index.check(), f"case/{case}")
    expect(page.locator(".opinions li")).to_have_text([re.compile("Note by .*: ask on Monday")])
    expect(page.locator("aside .badge").first).to_contain_text("To review")


def test_unsaved_marks_outlast_a_new_report_and_cover_only_the_work_that_was_shown(page, visit, index, case, tmp_path):
    page.keyboard.press("d")
    page.get_by_label("Note").fill("partners")
    visit(found := index.check(), f"case/{case}")
    expect(pressed(page)).to_contain_text("Dismiss")
    with next((tmp_path / "course" / found.pairs[0].a).glob("*.java")).open("a") as file:
        file.write("class Later { int more; }\n")
    index.add(tmp_path / "course")
    visit(index.check(), f"case/{case}")
    expect(page.locator(".verdict")).to_contain_text("You dismissed an earlier version")
    expect(pressed(page)).to_have_count(0)
    visit(replace(found, pairs=[], groups=[]))
    [review] = index.import_reviews(save(page, tmp_path / "verdicts.json")).reviews
    assert (review.verdict, review.note, review.changed) == ("dismissed", "partners", True)


def test_two_tabs_add_to_each_other(page, visit, tmp_path):
    visit(course(), f"case/{FIRST}")
    other = page.context.new_page()
    other.goto(page.url)
    page.get_by_label("Note").fill("from the first tab")
    expect(other.get_by_label("Note")).to_have_value("from the first tab")
    other.keyboard.type("cjjd")
    expect(pressed(page)).to_contain_text("Confirm")
    expect(page.locator("#save")).to_have_text("Save 2 verdicts")
    saved = said(save(page, tmp_path / "verdicts.json"))
    assert saved == {(FIRST, "confirmed", "from the first tab"), (THIRD, "dismissed", None)}


def test_news_from_another_tab_swallows_no_click(page, visit):
    visit(course(), "cases")
    other = page.context.new_page()
    other.goto(page.url.replace("#cases", f"#case/{FIRST}"))
    page.get_by_role("link", name=THIRD).hover()
    page.mouse.down()
    arrival = page.evaluate_handle("[new Promise(resolve => addEventListener('storage', resolve))]")
    other.keyboard.press("c")
    arrival.evaluate("([event]) => event.then(() => null)")
    page.mouse.up()
    expect(page.locator("aside .id")).to_have_text(THIRD)
    expect(page.locator("#save")).to_be_visible()
