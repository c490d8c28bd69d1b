"""What is acknowledged lasts, beside other writers and through kills, until it is erased."""

import itertools
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import httpx
import pytest

import indexer
from indexer.catalog.inbox import Inbox
from indexer.catalog.inbox_indexing import index_waiting
from indexer.catalog.opening import open_catalog
from indexer.catalog.stored import RecordType
from indexer.errors import StoreError
from indexer.model import no_progress
from tests.catalog.course import names, program, write
from tests.server.classes import COPIED, cases, honest, submit, upload, with_a_copy, zipped
from tests.server.running import finished, serving

pytestmark = pytest.mark.slow


def test_no_submitter_replaces_or_hides_behind_anothers_work(server):
    ann = server.caller("Ann")
    hook, eve = server.caller("Hook", "submitter", platform="canvas"), server.caller("Eve", "submitter")
    upload(ann, "hw", honest(6))
    sent = [
        submit(hook, "hw", "bo", COPIED, person="4711"),
        submit(hook, "hw", "bo", COPIED, person="4711"),
        submit(hook, "hw", "bo", COPIED + "// again", person="4711"),
        submit(eve, "hw", "bo", COPIED + "// eve", person="canvas:4711"),
        submit(eve, "hw", "s01", "class Empty {}"),
    ]
    assert [finished(ann, reply)["state"] for reply in sent] == ["done"] * 5
    indexed = {one.name: sorted(one.people) for one in indexer.submissions("hw", index=server.location)}
    assert indexed == {name: [] for name in honest(6)} | {
        "bo": ["canvas:4711"],
        "bo (attempt 2)": ["canvas:4711"],
        "bo (2)": ["token:Eve/canvas:4711"],
        "s01 (2)": ["token:Eve/s01"],
    }
    [pair] = cases(ann, "hw").values()
    assert "bo (2)" in (pair["a"], pair["b"]) and pair["label"] == "same name"

    files = [("file", ("src/A.java", program(1))), ("file", ("../src/B.java", program(2))), ("file", ("x.rar", b"?"))]
    job = finished(hook, hook.post("/submissions", data={"collection": "hw", "name": "cy"}, files=files))
    assert [item["path"] for item in job["skipped"]] == ["x.rar"]
    [cy] = (one for one in indexer.submissions("hw", index=server.location) if one.name == "cy")
    assert [file.path for file in cy.files] == ["src/A.java", "src/B.java"]


def test_solutions_sent_to_a_classs_name_do_not_end_its_checks(tmp_path):
    with serving(tmp_path / "index") as server:
        ann = server.caller("Ann")
        upload(ann, "hw", honest(2))
        files = {"file": ("staff.zip", zipped(honest(2, 5)))}
        refused = ann.post("/uploads", data={"collection": "hw", "role": "reference"}, files=files)
        assert refused.status_code == 409 and "hw has the role current" in refused.text
        for first in 5, 7:
            upload(ann, "staff", honest(2, first), role="reference")
        listed = ann.get("/collections").json()["collections"]
        assert [(each["role"], each["submissions"]) for each in listed] == [("current", 2), ("reference", 4)]


def test_work_is_accepted_while_another_writer_has_the_index(location, tmp_path):
    folder = write(tmp_path / "hw", **honest(4))
    indexer.index(folder, index=location)
    with serving(location) as server, open_catalog(location) as catalog, catalog.store.lock(None):
        ann = server.caller("Ann")
        sent = submit(ann, "hw", "ann", COPIED)
        uploaded = ann.post("/uploads", data={"collection": "old"}, files={"file": ("a.zip", zipped(with_a_copy()))})
        assert [(reply.status_code, reply.json()["state"]) for reply in (sent, uploaded)] == [(202, "waiting")] * 2
        server.kill()
    assert indexer.reindex(index=location, prune=True).notes == ["Indexed 2 uploads that the server had accepted."]
    indexer.reindex(index=location, prune=True)
    assert names(location, "hw") == ["ann", *honest(4)] and names(location, "old") == sorted(with_a_copy())


def test_indexing_again_after_a_kill_changes_nothing(location, tmp_path, monkeypatch):
    with serving(location) as server, open_catalog(location) as catalog, catalog.store.lock(None):
        ann = server.caller("Ann")
        submit(ann, "hw", "cy", COPIED)
        ann.post("/uploads", data={"collection": "hw"}, files={"file": ("a.zip", zipped(with_a_copy()))})
        server.kill()
    with open_catalog(location) as catalog:
        with monkeypatch.context() as killed:
            killed.setattr(Inbox, "close", lambda *_: None)
            index_waiting(catalog, tmp_path, no_progress)
        assert index_waiting(catalog, tmp_path, no_progress)
        assert not Inbox(catalog).parcels()
    assert names(location, "hw") == sorted(["cy", *with_a_copy()])


def test_other_writers_wait_for_the_server(location, tmp_path):
    indexer.index(write(tmp_path / "hw", **honest(2)), index=location)
    with ThreadPoolExecutor() as pool, open_catalog(location) as catalog:
        with catalog.store.lock("hw", awaited=True):
            nightly = pool.submit(indexer.reindex, index=location)
            time.sleep(2.5)
            assert not nightly.done()
        assert nightly.result().complete
        with catalog.store.lock("hw"), pytest.raises(StoreError):
            pool.submit(indexer.reindex, index=location).result()


def test_a_kill_loses_nothing_that_was_acknowledged(location):
    submitted, noted, numbers = [], [], itertools.count(100)
    with serving(location) as server:
        token = server.token("Ann")
        upload(server.client(token), "hw", with_a_copy())
        case = cases(server.client(token), "hw")["ann bo"]["id"]

    def work(client, enough, wanted):
        with suppress(httpx.TransportError):
            for number in numbers:
                submit(client, "hw", f"n{number}", program(number * 10)).raise_for_status()
                submitted.append(f"n{number}")
                verdict = {"verdict": ("confirmed", "dismissed")[number % 2], "note": str(number)}
                client.put(f"/cases/{case}/verdict", json=verdict).raise_for_status()
                noted.append(str(number))
                if len(noted) >= wanted:
                    enough.set()

    for delay in 0, 0.33:
        with serving(location) as server, ThreadPoolExecutor(4) as pool:
            enough = threading.Event()
            workers = [pool.submit(work, server.client(token), enough, len(noted) + 5) for _ in range(4)]
            enough.wait(120)
            time.sleep(delay)
            server.kill()
            assert [worker.result() for worker in workers] == [None] * 4
    with serving(location) as server:
        client = server.client(token)
        assert finished(client, submit(client, "hw", "last", program(7)))["state"] == "done"
        assert len(noted) >= 10 and set(submitted) <= set(names(location, "hw"))
        assert set(noted) <= {event["note"] for event in client.get(f"/cases/{case}/history").json()["events"]}
        assert not any("(" in name for name in names(location, "hw"))
        assert cases(client, "hw").keys() <= {"ann bo"}


def test_remove_erases_what_the_server_stored(tmp_path):
    location = tmp_path / "index"
    with serving(location) as server:
        ann, hook = server.caller("Ann"), server.caller("Hook", "submitter", platform="canvas")
        upload(ann, "hw", honest(5) | {"bo": COPIED})
        files = [("file", ("Main.java", f"{COPIED}// quixotic")), ("file", ("zebedee.rar", b"?"))]
        sent = {"collection": "hw", "name": "zebedee", "person": "4711"}
        assert finished(hook, hook.post("/submissions", data=sent, files=files))["skipped"]
        case = cases(ann, "hw")["bo zebedee"]["id"]
        ann.put(f"/cases/{case}/note", json={"note": "quixotic"}).raise_for_status()
        ann.put(f"/cases/{case}/claim").raise_for_status()
        stretch = {"side": "b", "path": "Main.java", "start": len(COPIED) - 300, "end": len(COPIED) + 11}
        ann.post("/permitted", json={"collection": "hw", "case": case, **stretch}).raise_for_status()
        with indexer.Index(location) as index, open_catalog(location) as catalog, catalog.store.lock(None):
            assert submit(hook, "hw2", "zebedee", "class Quixotic {}", person="4711").json()["state"] == "waiting"
            assert index.remove(people="canvas:4711", dry_run=True).submissions == ["hw/zebedee", "hw2/zebedee"]
            server.kill()
        indexer.remove(people="canvas:4711", index=location)
    stored = b"".join(path.read_bytes().lower() for path in Path(location).rglob("*") if path.is_file())
    assert b"hook" in stored and b"zebedee" not in stored and b"quixotic" not in stored
    with open_catalog(location) as catalog:
        assert not any(any(catalog.records.keys(RecordType(kind))) for kind in ("parcels", "claims", "permits"))
        texts = catalog.contents(catalog.records.keys(RecordType.CONTENTS)).values()
        assert len(texts) == 6 and not any("quixotic" in content.text for content in texts)


def test_a_running_server_shows_and_takes_nothing_of_the_erased(tmp_path):
    with serving(tmp_path / "index") as server:
        ann = server.caller("Ann", platform="canvas")
        upload(ann, "hw", honest(5) | {"bo": COPIED})
        finished(ann, submit(ann, "hw", "zebedee", COPIED, person="4711"))
        case = cases(ann, "hw")["bo zebedee"]["id"]
        indexer.remove(people="canvas:4711", index=server.location)
        assert [ann.get(path).status_code for path in (f"/cases/{case}", f"/page/cases/{case}")] == [404, 404]
        assert ann.put(f"/cases/{case}/verdict", json={"verdict": "confirmed"}).status_code == 404
        assert "zebedee" not in ann.get("/page/report", params={"collection": "hw"}).text
        assert submit(ann, "hw2", "zebedee", COPIED, person="4711").status_code == 409
