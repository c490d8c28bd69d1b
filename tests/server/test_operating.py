"""What an administrator and a monitor rely on."""

import asyncio
import re
import resource
import shutil

import pytest

import indexer
from indexer.catalog.tokens import TokenRole, add_token, doubts_about, open_or_create
from indexer.server.turns import Turns
from tests.catalog.course import write
from tests.server.classes import COPIED, cases, converse, look_up, submit, upload, with_a_copy
from tests.server.running import finished, serving


def test_a_limit_that_matches_no_collection_is_pointed_out(tmp_path):
    indexer.index(write(tmp_path / "hw", ann=1), collection="cs101/hw", index=tmp_path / "index")
    with open_or_create(tmp_path / "index") as catalog:
        secret = add_token(catalog, "Ann", TokenRole.REVIEWER, ["cs101/*", "cs101/hw", "cs101", "cs110/*"])
        assert list(doubts_about(catalog, secret)) == [
            "No collection matches cs101 yet. For all that begin so, revoke the token and give 'cs101/*'.",
            "No collection matches cs110/* yet.",
        ]


@pytest.mark.slow
def test_health_and_the_log_tell_of_a_lost_search_index(tmp_path):
    index = tmp_path / "index"
    with serving(index, HEALTH_SECONDS=0) as server:
        ann, monitor = server.caller("Ann"), server.client()
        assert monitor.get("/health").status_code == 200
        upload(ann, "hw", with_a_copy())
        shutil.rmtree(index / "search")
        for _ in range(2):
            reply = monitor.get("/health")
            assert reply.status_code == 503 and "hw" not in reply.text and str(index) not in reply.text
        assert server.log.count("Run `plagindex reindex`") == 1
        assert ann.get("/cases", params={"collection": "hw"}).status_code == 503
        assert "A check of hw failed" in server.log and "Traceback" not in server.log
        indexer.reindex(index=index)
        assert monitor.get("/health").status_code == 200


@pytest.mark.slow
def test_each_request_is_logged_without_anything_that_its_caller_typed(tmp_path):
    with serving(tmp_path / "index") as server:
        ann, hook, nobody = server.caller('Zoë "Z" Lee'), server.caller("Hook", "submitter"), server.client()
        submit(hook, "hw", "pupil", COPIED)
        look_up(hook, COPIED)
        look_up(ann, COPIED, pupil="pupil")
        ann.put("/cases/pupil%0A%1B[2J/note", json={"note": "pupil"})
        ann.request("PUPIL", "/pupil%0A")
        server.client("1" * 40).get("/me")
        _, url = converse(server, server.token("Autolab", "moss"), ("pupil.java", COPIED.encode()))
        nobody.get(f"{url}/index.html")
        server.process.terminate()
        server.process.wait(30)
        lines = server.log.splitlines()[2:]  # After the sign-in link and the port for MOSS.
    logged = [re.fullmatch(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d[+-]\d{4} (.*) \d+\.\d{3}s", line)[1] for line in lines]
    assert sorted(logged) == [
        '"Autolab" MOSS - answered',
        '"Hook" POST /api/v1/lookups 403',
        '"Hook" POST /api/v1/submissions 202',
        r'"Zoë \"Z\" Lee" - - 404',
        r'"Zoë \"Z\" Lee" POST /api/v1/lookups 200',
        r'"Zoë \"Z\" Lee" PUT /api/v1/cases/{case}/note 404',
        "- GET /api/v1/me 401",
        "- GET /results/0/{number}/{page} 200",
    ]


@pytest.mark.slow
def test_the_page_lists_the_check_that_it_awaited_and_the_api_a_current_one(tmp_path):
    with serving(tmp_path / "index") as server:
        ann, about = server.caller("Ann"), {"collection": "hw"}
        upload(ann, "hw", with_a_copy())
        assert "bo" in {pair["b"] for pair in ann.get("/page/report", params=about).json()["pairs"]}
        finished(ann, submit(ann, "hw", "latecomer", COPIED))
        assert "latecomer" not in ann.get("/page/report", params=about).text
        assert "ann latecomer" in cases(ann, "hw")
        assert "latecomer" in ann.get("/page/report", params=about).text


@pytest.mark.parametrize(("is_checking", "order"), [(True, "1 1 case case 2 2 3 3"), (False, "1 2 3 case 1 2 3 case")])
def test_beside_a_check_work_goes_singly_and_a_case_passes_waiting_lookups(is_checking, order):
    turns, events = Turns(lambda: is_checking), []

    async def work(turn, name):
        async with turn():
            events.append(name)
            await asyncio.sleep(0)
            events.append(name)

    async def crowd():
        await asyncio.gather(*(work(turns.for_lookup, name) for name in "123"), work(turns.for_case, "case"))

    asyncio.run(crowd())
    assert " ".join(events) == order


@pytest.mark.slow
def test_an_upload_that_finds_no_room_is_to_be_sent_again(tmp_path):
    with serving(tmp_path / "index") as server:
        hook = server.caller("Hook", "submitter")
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (1_500_000, 1_500_000))
        reply = submit(hook, "hw", "ann", " " * 3_000_000)
        assert reply.status_code == 503 and reply.headers["Retry-After"]
        assert "Cannot keep an upload in" in server.log and "Traceback" not in server.log
        assert finished(hook, submit(hook, "hw", "ann", COPIED))["state"] == "done"
