"""The served page, against a real server."""

import re
import time
from contextlib import suppress
from itertools import count, islice

import pytest
from playwright.sync_api import Error, expect
from selenium.common import WebDriverException

import indexer
from tests.catalog.course import method, program, write
from tests.report.browsers import (
    column,
    overflowing,
    printed_sheets,
    running_firefox,
    serious_faults,
)
from tests.server.classes import honest, submit, zipped
from tests.server.running import serving
from tests.stores import location  # noqa: F401

pytestmark = pytest.mark.slow
NASTY = "<img src=x onerror=alert(1)>'\"&amp;"
_seeds = count(1000)


def new_program(methods=3, **comment):
    """Classes in one index are checked against each other, so none may repeat another's code."""
    return program(*islice(_seeds, methods), **comment)


def indexed(place, folder, collection="cs/hw 1"):
    work = {f"s{n}": new_program() for n in range(6)}
    work |= dict.fromkeys(("ann", "bo"), new_program()) | dict.fromkeys(("cy", "dee"), new_program())
    work |= dict.fromkeys(("eve", NASTY), new_program(1, comment=f"</script>{NASTY}"))
    index = indexer.Index(place)
    index.add(write(folder, **work), collection=collection)
    return index, {pair.a if pair.a in ("ann", "cy") else "eve": pair.id for pair in index.check(collection).pairs}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("served") / "index") as running:
        yield running
        assert "Traceback" not in running.log, running.log


@pytest.fixture
def signed_in(server, watched, request):
    page = watched(server.url)
    page.goto(server.sign_in_link(server.token(request.node.name[-40:])))
    expect(page.locator("h1")).to_have_text("Collections")
    return page


@pytest.fixture
def reviewing(server, signed_in, tmp_path):
    """A page on a class of its own, its index, and the ids of its three cases."""
    name = f"cs/{tmp_path.name}"
    index, cases = indexed(server.location, tmp_path / "class", name)
    signed_in.goto(f"{server.url}/?collection={name}#case/{cases['ann']}")
    expect(signed_in.locator("aside .id")).to_have_text(cases["ann"])
    return signed_in, index, cases


def standing(index, case):
    """Each reviewer's verdict and latest note."""
    events = [event for event in index.review_history(case) if event.stands]
    verdicts = {event.reviewer: event.verdict for event in events if event.verdict}
    return {(name, verdicts.get(name), note) for name, note in {each.reviewer: each.note for each in events}.items()}


def wait_until(page, expression):
    deadline = time.monotonic() + 90
    while True:
        with suppress(Error, WebDriverException):  # Signing in loads the page again.
            if page.evaluate(expression):
                return
        assert time.monotonic() < deadline, (expression, page.evaluate("document.body.innerText"))
        time.sleep(0.2)


def wait_for(page, selector, text):
    wait_until(page, f"document.querySelector({selector!r})?.textContent.includes({text!r})")


def decide(page, key, note):
    page.keyboard.type(key)
    page.click("textarea")
    page.keyboard.type(note)
    page.keyboard.press("Escape")


def open_case(page, case):
    page.evaluate(f"location.hash = '#case/{case}'")
    wait_for(page, "aside .id", case)


def test_two_reviewers_in_chromium_and_firefox_disagree_and_lose_nothing(location, watched, tmp_path):  # noqa: F811
    index, cases = indexed(location, tmp_path / "class")
    with serving(location) as server, running_firefox() as firefox:
        pages = {"Kim": watched(server.url), "Lee": firefox}
        for name, page in pages.items():
            page.goto(server.sign_in_link(server.token(name)))
            wait_for(page, "tbody", "cs/hw 1")
            page.click("tbody a")
            wait_for(page, "h1", "3 cases to review")
        kim, lee = pages.values()

        for case, (kims, lees) in ((cases["ann"], "cd"), (cases["cy"], "dc")):
            for page in pages.values():
                open_case(page, case)
            decide(kim, kims, "same typo")
            decide(lee, lees, "from the slides")
            for page in pages.values():
                wait_until(
                    page, "/(?=.*same typo)(?=.*from the slides)/.test(document.querySelector('.said').textContent)"
                )
                wait_for(page, ".said", "Reviewers disagree")
        assert standing(index, cases["ann"]) == {
            ("Kim", "confirmed", "same typo"),
            ("Lee", "dismissed", "from the slides"),
        }
        assert standing(index, cases["cy"]) == {
            ("Kim", "dismissed", "same typo"),
            ("Lee", "confirmed", "from the slides"),
        }
        assert [serious_faults(page) for page in pages.values()] == [[], []]

        # Each settles one, while the other is in the middle of a note on a third case.
        for settler, writer, case in ((lee, kim, cases["cy"]), (kim, lee, cases["ann"])):
            open_case(writer, cases["eve"])
            writer.click("textarea")
            writer.keyboard.type("ask ")
            open_case(settler, case)
            settler.click(".settle input")
            wait_until(
                writer, "[...document.querySelectorAll('.saving')].some(line => line.textContent.startsWith('Saved'))"
            )
            writer.keyboard.type("on Monday")
            writer.keyboard.press("Escape")
            wait_for(writer, ".said", "ask on Monday")
            wait_for(settler, "aside .badge", "Confirmed")
        for page in pages.values():
            wait_for(page, ".saving", "Saved as")
            page.reload()
            wait_for(page, "nav", "Overview")
            page.click("nav a")
            wait_for(page, ".tiles", "1 to review, 2 confirmed")
        assert "Traceback" not in server.log
    assert standing(index, cases["ann"]) == {("Kim", "confirmed", "same typo"), ("Lee", None, "from the slides")}
    assert standing(index, cases["cy"]) == {("Kim", None, "same typo"), ("Lee", "confirmed", "from the slides")}
    assert standing(index, cases["eve"]) == {("Kim", None, "ask on Monday"), ("Lee", None, "ask on Monday")}
    assert ("Lee", "dismissed") in {(event.reviewer, event.verdict) for event in index.review_history(cases["ann"])}


def test_a_key_pressed_while_a_case_loads_goes_to_that_case(reviewing):
    page, index, cases = reviewing
    page.route("**/page/cases/**", lambda route: (time.sleep(0.3), route.continue_()))
    page.get_by_role("link", name="Overview").click()
    page.reload()
    page.get_by_role("link", name="Start reviewing").click()
    page.keyboard.type("jjc")
    expect(page.locator(".about > .row").first).to_contain_text("3 of 3")
    expect(page.locator(".saving")).to_contain_text("Saved as")
    assert [review.id for review in index.reviews() if review.id in cases.values()] == [
        page.locator("aside .id").inner_text()
    ]


def test_marks_wait_for_a_server_that_does_not_answer_and_can_be_withdrawn(reviewing):
    page, index, cases = reviewing
    page.route("**/cases/*/{verdict,note}*", lambda route: route.abort())
    decide(page, "c", "admitted")
    expect(page.locator("#notices")).to_contain_text("kept in this browser")
    page.reload()
    expect(page.get_by_label("Note")).to_have_value("admitted")
    assert standing(index, cases["ann"]) == set()
    page.unroute_all()
    expect(page.locator(".saving")).to_contain_text("Saved as")
    expect(page.locator("#notices")).to_be_empty()
    assert [said[1:] for said in standing(index, cases["ann"])] == [("confirmed", "admitted")]
    page.keyboard.press("c")
    expect(page.locator(".opinions li")).to_have_text([re.compile("Note by .*: admitted")])
    page.get_by_role("button", name="History").click()
    expect(page.locator("dialog")).to_contain_text(re.compile("Confirmedreplaced.*Withdrawal"))
    assert serious_faults(page) == []


def test_cases_are_taken_and_others_see_it(server, reviewing):
    page, _, cases = reviewing
    page.keyboard.press("t")
    expect(page.locator(".claim")).to_contain_text("You have taken it")
    other = server.caller("Max")
    assert other.put(f"/cases/{cases['ann']}/claim").status_code == 409
    other.put(f"/cases/{cases['cy']}/claim").raise_for_status()
    page.keyboard.press("Escape")
    expect(page.locator("tr", has_text=cases["cy"])).to_contain_text("taken by Max")
    for choice, case in (("Taken by me", "ann"), ("To review, not taken", "eve")):
        page.get_by_label("Show").select_option(choice)
        expect(column(page, 1)).to_have_text([cases[case]])


def test_a_fragment_is_permitted_and_that_is_undone(reviewing):
    page, _, cases = reviewing
    open_case(page, cases["eve"])
    expect(page.locator("main")).to_contain_text(f"// </script>{NASTY}")
    expect(page.locator(".who .name").first).to_have_text(NASTY)
    page.get_by_role("button", name="Permit").click()
    page.get_by_label("Where it comes from").fill(NASTY)
    assert serious_faults(page) == []
    page.get_by_role("button", name="Permit it").click()
    expect(page.locator("#notices")).to_contain_text("The class has 2 cases now, and had 3.")
    expect(column(page, 1)).to_have_count(2)
    page.get_by_role("link", name="Permitted").click()
    expect(page.locator("main .card")).to_contain_text([re.compile(f"{re.escape(NASTY)}.*public int m", re.S)])
    assert page.locator("img").count() == 0
    page.locator("main").get_by_role("button", name="Undo").click()
    expect(page.locator("nav [href='#cases'] .count")).to_have_text("3")


def test_new_work_is_announced_and_a_case_file_is_printed(server, reviewing, tmp_path):
    page, _, _ = reviewing
    decide(page, "c", "Dee saw it")
    copy = (tmp_path / "class" / "s0" / "Main.java").read_text()
    submit(server.caller("Hook", "submitter"), f"cs/{tmp_path.name}", "zed", copy).raise_for_status()
    page.get_by_role("button", name="Check again").click()
    expect(page.locator("nav [href='#cases'] .count")).to_have_text("4")
    expect(page.locator("#notices")).to_be_empty()
    expect(page.locator(".pair")).to_be_visible()
    first = printed_sheets(page)[0]
    for expected in ("ann and bo", "Confirmed. [another student] saw it", "What the rest of the class wrote there"):
        assert expected in first


def test_an_export_is_uploaded_checked_and_looked_up_in(signed_in):
    page = signed_in
    page.set_viewport_size({"width": 380, "height": 800})

    def upload(content):
        page.get_by_label("File").set_input_files(
            {"name": "export.zip", "mimeType": "application/zip", "buffer": content}
        )
        page.get_by_role("button", name="Upload").click()

    page.get_by_label("Collection").fill("uploaded")
    upload(b"PK\x03\x04 damaged")
    expect(page.locator(".progress .warning-text")).to_contain_text("export.zip")
    page.route("**/uploads", lambda route: (expect(page.locator("progress")).to_be_visible(), route.continue_()))
    upload(zipped(honest(5, first=50) | {"uma": program(600, 601), "vic": program(600, 601)}))
    expect(page.locator("tr", has_text="uploaded")).to_contain_text("Work to check7")
    assert (serious_faults(page), overflowing(page)) == ([], [])
    page.get_by_role("link", name="Check uploaded").click()
    expect(page.locator("h1")).to_have_text("1 case to review")
    assert overflowing(page) == []

    page.get_by_role("link", name="Collections").click()
    page.get_by_role("link", name="Look up").click()
    page.get_by_role("textbox", name="Code").fill(pasted := f"class Mine {{\n{method(500)}{method(501)}}}")
    page.get_by_role("button", name="Look up").click()
    expect(column(page, 3).first).to_have_text("uploaded/s50")
    assert (serious_faults(page), overflowing(page)) == ([], [])
    page.locator("a.id").first.click()
    expect(page.locator("[data-side=b] .line.current").first).to_contain_text("m50")
    page.keyboard.press("Escape")
    expect(page.get_by_role("textbox", name="Code")).to_have_value(pasted)


def test_a_second_link_changes_the_name_and_signing_out_leads_to_the_form(server, signed_in):
    signed_in.goto(server.sign_in_link(server.token("Noor")))
    expect(signed_in.locator(".account")).to_have_text("Noor")
    assert "token" not in signed_in.url
    signed_in.get_by_role("button", name="Sign out").click()
    expect(signed_in.get_by_label("Your token")).to_be_visible()
    assert serious_faults(signed_in) == []


def test_a_reviewer_hears_of_a_later_check_by_another(server, reviewing, tmp_path):
    page, index, _ = reviewing
    name = f"cs/{tmp_path.name}"
    page.route("**/reviews?*", lambda route: route.abort())
    index.add(write(tmp_path / "class", late=new_program()), collection=name)
    server.caller("Pat").get("/cases", params={"collection": name}).raise_for_status()
    page.unroute_all()
    expect(page.locator("#notices")).to_contain_text("changed since this check")
