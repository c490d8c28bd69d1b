"""Reviewers at work, over either store."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

import indexer
from indexer.report.records import as_json
from tests.catalog.course import method, program, write
from tests.server.classes import COPIED, cases, honest, look_up, upload, with_a_copy
from tests.server.running import finished

pytestmark = pytest.mark.slow


def said(state):
    return [(each["reviewer"], each["verdict"], each["note"]) for each in state["opinions"]]


def without_index(result):
    written = json.loads("".join(as_json(result)))
    del written["options"]["index"]
    return written


def test_an_upload_is_checked_and_answers_as_the_command_line(server, tmp_path):
    ann = server.caller("Ann")
    job = upload(ann, "cs/hw1", with_a_copy())
    assert job["message"] == "Submissions: 8 added."
    assert finished(ann, ann.post("/checks", json={"collection": "cs/hw1"}))["state"] == "done"
    served = ann.get("/cases", params={"collection": "cs/hw1"}).json()
    assert served == without_index(indexer.check("cs/hw1", index=server.location))
    [pair] = served["pairs"]
    evidence = ann.get(f"/cases/{pair['id']}").json()
    assert evidence["pairs"][0]["fragments"] and [one["name"] for one in evidence["submissions"]] == ["ann", "bo"]
    case_file = ann.get(f"/cases/{pair['id']}/file").text
    assert pair["id"] in case_file and "s01" not in case_file
    assert ann.get("/page/report", params={"collection": "cs/hw1"}).json()["pairs"][0]["id"] == pair["id"]
    assert ann.get(f"/page/cases/{pair['id']}").json()["files"]

    (query := tmp_path / "Main.java").write_text(COPIED)
    expected = without_index(indexer.lookup(query, index=server.location))
    expected["options"]["path"] = "Main.java"
    assert look_up(ann, COPIED).json() == expected and len(expected["pairs"]) == 2
    assert len(ann.post("/page/lookups", files={"file": ("pasted", COPIED)}).json()["pairs"]) == 2

    later = with_a_copy() | {"bo": program(70, 71, 72), "cy": program(80, 81, 82)}
    assert upload(ann, "cs/hw1", later)["message"].startswith("Submissions: 1 added")
    assert ann.get("/reviews", params={"collection": "cs/hw1"}).json()["stale"]
    assert cases(ann, "cs/hw1") == {}
    assert ann.get(f"/cases/{pair['id']}").status_code == 200
    indexer.reindex(index=server.location, prune=True)
    assert [one.name for one in indexer.submissions("cs/hw1", index=server.location)] == sorted(later)


def test_two_reviewers_disagree_and_lose_nothing(server):
    ann, bo = server.caller("Ann"), server.caller("Bo")
    upload(ann, "hw", with_a_copy())
    case = f"/cases/{cases(ann, 'hw')['ann bo']['id']}"

    state = ann.put(f"{case}/note", json={"note": "Ask the lab tutor"}).json()
    assert (said(state), state["verdict"], state["flagged"]) == ([("Ann", None, "Ask the lab tutor")], None, True)
    assert indexer.check(index=server.location).pairs[0].note == "Ask the lab tutor"

    with ThreadPoolExecutor() as pool:
        verdicts = {"verdict": "confirmed"}, {"verdict": "dismissed", "note": "Lecture 4"}
        replies = list(pool.map(lambda who, verdict: who.put(f"{case}/verdict", json=verdict), (ann, bo), verdicts))
    assert [reply.status_code for reply in replies] == [200, 200]
    [state] = bo.get("/reviews", params={"collection": "hw"}).json()["cases"]
    assert sorted(said(state)) == [("Ann", "confirmed", "Ask the lab tutor"), ("Bo", "dismissed", "Lecture 4")]
    assert (state["disputed"], state["verdict"], state["flagged"]) == (True, None, True)
    assert {each.reviewer for each in indexer.reviews(index=server.location)} == {"Ann", "Bo"}

    assert ("Bo", "dismissed", "Lecture 5") in said(bo.put(f"{case}/note", json={"note": "Lecture 5"}).json())
    unseen = ann.put(f"{case}/verdict", json={"verdict": "confirmed", "settle": True, "seen": []}).json()
    assert unseen["disputed"]
    state = ann.delete(f"{case}/verdict", params={"settle": True, "seen": "another"}).json()
    assert sorted(said(state)) == [("Ann", None, "Ask the lab tutor"), ("Bo", "dismissed", "Lecture 5")]
    assert (state["verdict"], state["flagged"]) == ("dismissed", False)
    events = [(each["reviewer"], each["action"]) for each in bo.get(f"{case}/history").json()["events"]]
    assert len(events) == 7 and events[-2:] == [("Ann", "withdrawal"), ("Ann", "note")]
    assert ann.put(f"{case}/verdict", json={"verdict": "confirmed", "settle": True}).json()["verdict"] == "confirmed"

    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda who: who.put(f"{case}/claim"), (ann, bo)))
    taker = bo.get("/reviews", params={"collection": "hw"}).json()["cases"][0]["taken_by"]
    other, other_name = (bo, "Bo") if taker == "Ann" else (ann, "Ann")
    assert other.put(f"{case}/claim").status_code == 409
    assert other.delete(f"{case}/claim").json()["taken_by"] == taker
    assert other.put(f"{case}/claim", params={"force": True}).json()["taken_by"] == other_name
    assert other.delete(f"{case}/claim").json()["taken_by"] is None


def test_a_dismissal_covers_only_what_its_reviewer_was_shown(server, tmp_path):
    folder = write(tmp_path / "hw", **with_a_copy())
    indexer.index(folder, index=server.location)
    ann, bo = server.caller("Ann"), server.caller("Bo")
    case = cases(ann, "hw")["ann bo"]["id"]
    write(folder, **dict.fromkeys(("ann", "bo"), program(900, 901, 902, 903, 904)))
    indexer.reindex(index=server.location)
    cases(bo, "hw")
    state = ann.put(f"/cases/{case}/verdict", json={"verdict": "dismissed"}).json()
    assert state["flagged"] and state["note"].startswith("Reopened")
    versions = [one["version"] for one in ann.get(f"/page/cases/{case}").json()["submissions"]]
    assert not ann.put(f"/cases/{case}/verdict", json={"verdict": "dismissed", "versions": versions}).json()["flagged"]


def test_a_permitted_fragment_is_starter_code_until_it_is_undone(server):
    ann, lecture = server.caller("Ann"), (700, 701, 702, 703)
    programs = honest(8) | {"cy": program(*lecture, 710), "di": program(720, *lecture), "ann": COPIED, "bo": COPIED}
    upload(ann, "hw", programs)
    upload(ann, "other", {name: text.replace("Main", "Other") for name, text in honest(6, 30).items()})
    found = cases(ann, "hw")
    assert found.keys() == {"ann bo", "cy di"}
    start = programs["cy"].index(method(700)) + 4
    stretch = {"side": "a", "path": "Main.java", "start": start, "end": programs["cy"].index(method(710))}
    asked = {"collection": "hw", "case": found["cy di"]["id"], **stretch}
    assert ann.post("/permitted", json=asked | {"end": start + 3}).status_code == 422
    assert ann.post("/permitted", json=asked | {"path": "/etc/passwd"}).status_code == 422
    assert ann.post("/permitted", json=asked | {"collection": "other"}).status_code == 404
    permit = ann.post("/permitted", json=asked | {"note": "Lecture 4"}).json()
    assert permit["text"].startswith("public int m700(") and permit["reviewer"] == "Ann"
    assert ann.post("/permitted", json=asked).json() == permit
    assert cases(ann, "hw").keys() == {"ann bo"}
    indexer.reindex(index=server.location, prune=True)
    assert [(pair.a, pair.b) for pair in indexer.check("hw", index=server.location).flagged] == [("ann", "bo")]
    assert ann.get("/permitted", params={"collection": "hw"}).json() == {"permitted": [permit]}
    assert ann.get("/permitted", params={"collection": "other"}).json() == {"permitted": []}
    assert ann.delete(f"/permitted/{permit['id']}").status_code == 204
    assert cases(ann, "hw") == found
