"""Who may call what, and what they learn."""

import json
import re
import shutil
import socket
import subprocess
import sys
from itertools import product
from pathlib import Path

import httpx
import pytest

import indexer
from indexer.catalog.moss_results import moss_folder
from indexer.report.records import as_json
from indexer.server.routes import cases as case_routes
from indexer.server.routes import jobs, moss_pages, page, permits, reviews, session, work
from indexer.store.location import is_url
from tests.catalog.course import program, remotes, write
from tests.server.classes import COPIED, cases, converse, honest, look_up, submit, upload, zipped
from tests.server.running import finished, serving

pytestmark = pytest.mark.slow

API = "/api/v1"
ROUTES = sorted(
    [
        (method, prefix + route.path)
        for prefix, modules in ((API, (session, work, jobs, case_routes, reviews, permits)), ("", (page, moss_pages)))
        for module in modules
        for route in module.router.routes
        for method in route.methods
    ]
    + [("GET", "/openapi.json"), ("GET", f"{API}/openapi.json")]
)
OPEN = re.compile(f"{API}/health|/results/.*")
OF_NO_COLLECTION = re.compile(f"/|.*/openapi.json|{API}/(me|session|collections|lookups|page/lookups)")
FOR_SUBMITTERS = re.compile(f".*/openapi.json|{API}/(me|submissions)")
HIDDEN = re.compile("secret|zelda|yorick|m900", re.IGNORECASE)


def plagindex(*arguments):
    return subprocess.run([sys.executable, "-m", "indexer", *map(str, arguments)], capture_output=True, text=True)


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    """`secret/hw` has a case with a verdict, a claim and a permit. `open/hw` has a copy of its code."""
    with serving(tmp_path_factory.mktemp("access") / "index") as server:
        admin = server.caller("Admin")
        job = upload(admin, "secret/hw", honest(5) | {"zelda": COPIED, "yorick": COPIED})
        upload(admin, "open/hw", honest(5, 20) | {"cy": COPIED.replace("m90", "step")})
        case = cases(admin, "secret/hw")["yorick zelda"]["id"]
        crossing = cases(admin, "open/hw")["cy secret/hw/zelda"]["id"]
        for each in case, crossing:
            admin.put(f"/cases/{each}/verdict", json={"verdict": "confirmed", "note": "secret"}).raise_for_status()
            admin.put(f"/cases/{each}/claim").raise_for_status()
        stretch = {"side": "a", "path": "Main.java", "start": COPIED.index("int c"), "end": COPIED.index("return")}
        permit = admin.post("/permitted", json={"collection": "secret/hw", "case": case, **stretch}).json()
        server.admin, server.stretch, server.crossing = admin, stretch, crossing
        server.names = {"collection": "secret/hw", "case": case, "job": job["id"], "permit": permit["id"]}
        yield server
        assert "Traceback" not in server.log, server.log


def call(server, client, method, path, **names):
    """A request that would succeed with the right token."""
    names = {"number": "1" * 40, "page": "match0.html"} | server.names | names
    about, last = {"collection": names["collection"]}, path.rpartition("/")[2]
    bodies = {
        "checks": about,
        "verdict": {"verdict": "dismissed"},
        "note": {"note": "mine"},
        "permitted": {**about, "case": names["case"], **server.stretch},
    }
    options = {"params": about} if "{case}" not in path else {}
    if last in ("submissions", "uploads", "lookups"):
        options |= {"files": {"file": ("Main.java", COPIED.replace("m90", "own"))}, "data": about | {"name": "eve"}}
    elif method in ("PUT", "POST") and last in bodies:
        options["json"] = bodies[last]
    return client.request(method, server.url + path.format(**names), **options)


def test_every_route_with_no_token_a_revoked_one_a_submitters_and_another_collections(course):
    described = course.admin.get("/openapi.json").json()["paths"]
    assert {(method.upper(), path) for path, methods in described.items() for method in methods} <= set(ROUTES)
    revoked = course.caller("Gone")
    assert revoked.get("/me").status_code == 200
    assert plagindex("token", "revoke", "gone", "--index", course.location).returncode == 0
    nobody, submitter = course.client(), course.caller("Hook", "submitter")
    other = course.caller("Other", collections=["open/*"])
    before = indexer.review_history(index=course.location)
    unknown = {"collection": "nowhere", "case": "aaaaaaaa-bbbbbbbb", "job": "0" * 32, "permit": "0" * 16}
    for method, path in ROUTES:
        where = method, path
        if OPEN.fullmatch(path):
            assert call(course, nobody, *where).status_code == (200 if "health" in path else 404), where
            continue
        for client in nobody, revoked:
            reply = call(course, client, *where)
            assert reply.status_code == 401 and not HIDDEN.search(reply.text), where
        if not FOR_SUBMITTERS.fullmatch(path):
            reply = call(course, submitter, *where)
            assert reply.status_code == (404 if "/jobs/" in path else 403) and not HIDDEN.search(reply.text), where
        reply = call(course, other, *where)
        other.cookies.clear()
        if OF_NO_COLLECTION.fullmatch(path):
            assert reply.is_success and (path == "/" or not HIDDEN.search(reply.text)), where
            continue
        for same in call(course, other, *where, **unknown), call(course, other, *where, case=course.crossing):
            assert reply.status_code in (403, 404) and (same.status_code, same.text) == (reply.status_code, reply.text)
    assert indexer.review_history(index=course.location) == before
    assert nobody.get("/health").json() == {"status": "ok"}

    for method, path in sorted(ROUTES, key=lambda route: route[0] == "DELETE"):
        if not OPEN.fullmatch(path):
            assert call(course, course.admin, method, path).is_success, "The refusals above must be the token's doing."
            course.admin.cookies.clear()


def troubled_course(server, folder):
    """Every kind of note that names a place. Returns, for each request to try, the names to put into it."""
    index, work = {"index": server.location}, honest(5, 20) | {"cy": COPIED.replace("m90", "step")}
    pairs = {name: program(seed, seed + 1) for seed, names in ((700, "de"), (710, "fg")) for name in names}
    indexer.index(write(folder / "secret", **honest(5), zelda=COPIED, yorick=COPIED), collection="secret/hw", **index)
    listing = remotes(folder / "cloned", ida=300, jo=301)
    listing.write_text(f"{listing.read_text()}{(folder / 'lost.git').as_uri()}\n{folder}/missing.git\n")
    write(folder / "both" / "hw", kim=302)
    write(folder / "both" / "secret", zelda=303)
    (folder / "both" / "zelda.java").write_text("class FitsNoLayout {}")
    indexer.index(folder / "both", collection="shared", layout="{assignment}/{person}", **index)
    for source in write(folder / "hw", **work, **pairs), write(folder / "gone", lu=304, mo=305), listing:
        indexer.index(source, collection="open/own", **index)
    indexer.index(write(folder / "starter", given=306), collection="open/own", role="template", **index)
    (folder / "class.csv").write_text("Name,Section\nZelda,Secret lab\n")
    indexer.roster(folder / "class.csv", collection="secret/hw", **index)

    admin = server.caller("Setter")
    found = {name: pair["id"] for name, pair in cases(admin, "open/own").items()}
    crossing = found["cy secret/hw/zelda"]
    for case in found["f g"], crossing:
        admin.put(f"/cases/{case}/verdict", json={"verdict": "confirmed"}).raise_for_status()
    server.stretch = {"side": "a", "path": "Main.java", "start": 20, "end": 400}
    theirs = {"collection": "open/own", "case": crossing, **server.stretch, "side": "b"}
    permit = admin.post("/permitted", json=theirs).raise_for_status().json()["id"]
    twin = upload(admin, "open/again", honest(5))
    assert "secret/hw already has" in twin["notes"][-1]
    write(folder / "hw", g=307)  # From now on, that case is shown as it was pinned.
    shutil.rmtree(folder / "gone")
    indexer.reindex(**index)

    user = server.token("Script", "moss")
    number = converse(server, user, ("a.java", COPIED.encode()), ("b.java", COPIED.encode()))[1].split("/")[-1]
    server.names = {"collection": "open/own", "case": found["d e"], "job": twin["id"], "permit": permit}
    server.names |= {"number": number.strip(), "page": "plagindex.html"}
    check = admin.post("/checks", json={"collection": "secret/hw"}).json()["id"]
    return [
        {},
        {"case": found["f g"], "collection": "shared/hw"},
        {"case": crossing, "collection": "secret/hw", "job": check},
        dict.fromkeys(server.names, "none"),
    ]


def test_no_answer_names_a_place_on_the_server_or_hidden_work(server, tmp_path):
    tried = troubled_course(server, tmp_path / "top wardrobe")
    places = re.compile("|".join(map(re.escape, [str(tmp_path), server.location, "wardrobe"])))
    tokens = {
        "limited": server.token("Limited", collections=["open/*", "shared/hw"]),
        "submitter": server.token("Hook", "submitter", ["open/*"]),
        "moss": server.token("Autolab", "moss"),
        "nobody": "",
        "unlimited": server.token("Unlimited"),
    }
    clients, answers = {role: server.client(token) for role, token in tokens.items()}, []

    def ask(routes, tried):
        for role, (method, path), names in product(clients, sorted(routes, key=lambda r: r[0] == "DELETE"), tried):
            reply = call(server, clients[role], method, path, **names)
            clients[role].cookies.clear()
            answers.append((role, path, reply.status_code, f"{reply.headers} {reply.text}"))

    ask(ROUTES, tried)
    assert {path for role, path, status, _ in answers if role == "limited" and status < 300} == {p for _, p in ROUTES}
    told = "".join(text for role, *_, text in answers if role == "limited")
    for trouble in "not up to date", "lost.git", "missing.git", "may not list what", "does not reach":
        assert trouble in told
    upload(clients["unlimited"], "open/last", honest(2, 40))  # Nothing is left to index after it.

    results = moss_folder(server.location)
    results.rename(tmp_path / "results")
    results.touch()
    for role in "limited", "moss", "unlimited":
        [_, refusal] = converse(server, tokens[role], ("a.java", COPIED.encode()))
        assert refusal.startswith("Error:")
        answers.append((role, "MOSS", 503, refusal))
    results.unlink()
    (tmp_path / "results").rename(results)
    for lost in () if is_url(server.location) else ("search", "records.sqlite"):
        (Path(server.location) / lost).rename(tmp_path / lost)
        ask([route for route in ROUTES if not route[1].endswith(("submissions", "uploads"))], [{}])
    for role, path, status, text in answers:
        assert status != 422 or not path.startswith("/results/"), "A lost index is no fault of the caller's."
        assert status != 503 or "The server's log says why." in text, (role, path)
        assert not places.search(text), (role, path)
        is_own = path == "/" or path.startswith("/results/")  # The page's script, and what was sent to MOSS.
        assert role == "unlimited" or is_own or not HIDDEN.search(text), (role, path)


def test_a_limited_token_gets_the_answers_of_an_index_without_the_other_collections(server, tmp_path):
    own = {"cs/new": honest(6) | {"ann": COPIED}, "cs/old": honest(6, 20) | {"bo": COPIED.replace("a + b", "b + a")}}
    crowd = {f"z{number}": COPIED.replace("// ", f"// {number}") for number in range(70)}
    for name, programs in own.items():
        for location in server.location, tmp_path / "alone":
            indexer.index(write(tmp_path / name, **programs), collection=name, index=location)
    indexer.index(write(tmp_path / "secret", **crowd), index=server.location)
    (query := tmp_path / "Main.java").write_text(COPIED)
    limited = server.caller("Ann", collections=["cs/*"])
    answers = [
        (limited.get("/cases", params={"collection": "cs/new"}), indexer.check("cs/new", index=tmp_path / "alone")),
        (look_up(limited, COPIED, all=True), indexer.lookup(query, all_pairs=True, index=tmp_path / "alone")),
    ]
    for reply, expected in answers:
        assert expected.flagged
        assert reply.json() | {"options": 0} == json.loads("".join(as_json(expected))) | {"options": 0}
    assert [each["name"] for each in limited.get("/collections").json()["collections"]] == list(own)
    finished(limited, submit(limited, "cs/old", "cy", honest(1)["s01"]))
    assert cases(limited, "cs/new").keys() == {"ann cs/old/bo", "s01 cs/old/cy"}


def test_a_case_with_a_hidden_side_is_in_no_list(course):
    limited = course.caller("Lister", collections=["open/hw"])
    for path in "/cases", "/reviews", "/page/report", "/permitted":
        reply = limited.get(path, params={"collection": "open/hw"})
        assert reply.is_success and not HIDDEN.search(reply.text) and course.crossing not in reply.text
    assert course.crossing in course.admin.get("/reviews", params={"collection": "open/hw"}).text
    check = course.admin.post("/checks", json={"collection": "open/hw"}).json()
    assert limited.get(f"/jobs/{check['id']}").status_code == 404


def test_an_uploads_notes_tell_nothing_of_hidden_collections(course):
    limited, work = course.caller("Uploader", collections=["mine/*"]), honest(4, 300)
    upload(course.admin, "unseen", work)
    assert "that unseen already has" in upload(course.admin, "again", work)["notes"][-1]
    for name in "unseen", "absent":  # As a file's name, that of a collection is echoed like any other.
        sent = limited.post("/uploads", data={"collection": "mine/a"}, files={"file": (f"{name}.zip", zipped(work))})
        [note] = finished(limited, sent)["notes"]
        assert note.startswith(f"Each file, folder or archive in {name}.zip")


def test_a_submitter_gets_the_same_answer_for_a_copy_as_for_new_work(course):
    hook, other = course.caller("Autograder", "submitter"), course.caller("Student", "submitter")
    copy, new = (finished(hook, submit(hook, "open/hw", *sent)) for sent in (("cy", COPIED), ("di", program(5000))))
    assert copy | {"id": ""} == new | {"id": ""} and copy["state"] == "done"
    assert other.get(f"/jobs/{copy['id']}").status_code == 404


def test_other_sites_and_hosts_are_refused(course):
    browser = course.client()
    link = re.search(r"Sign in with this link.*: (\S+)", course.log)[1]
    assert link.startswith(f"{course.url}/#token=")
    form = browser.get(course.url)
    assert form.status_code == 401 and "<form>" in form.text
    signed_in = browser.post("/session", headers={"Authorization": f"Bearer {link.partition('=')[2]}"})
    assert "HttpOnly" in signed_in.headers["set-cookie"] and "SameSite=lax" in signed_in.headers["set-cookie"]
    assert "frame-ancestors 'none'" in browser.get(course.url).headers["content-security-policy"]

    def status(method="POST", **headers):
        named = {name.replace("_", "-"): value for name, value in headers.items()}
        path, body = ("/checks", {"collection": "open/hw"}) if method == "POST" else ("/me", None)
        return browser.request(method, path, json=body, headers=named).status_code

    assert status(origin=course.url) == 202
    for origin in "https://other.example", "null", "http://127.0.0.1:1", f"{course.url}.other.example":
        assert status(origin=origin) == status("GET", origin=origin) == 403
    assert status() == 403
    assert status("GET", sec_fetch_site="same-site", sec_fetch_dest="script") == 403
    assert status("GET", sec_fetch_site="cross-site", sec_fetch_dest="document") == 200
    for host in "other.example", f"other.example:{course.port}", "localhost.other.example", "x@localhost", "[", "":
        assert course.admin.get("/me", headers={"Host": host}).status_code == 400
        assert course.admin.get("/health", headers={"Host": host}).status_code == 400
    assert course.admin.get("/me", headers={"Host": f"localhost:{course.port}"}).status_code == 200
    browser.delete("/session", headers={"Origin": course.url})
    assert browser.get("/me").status_code == 401


def test_no_request_makes_it_read_a_path_or_a_remote(course, tmp_path):
    listing = remotes(tmp_path / "private", victim=COPIED, other=COPIED)
    pointer = f"gitdir: {tmp_path}/private/victim/.git"
    admin, before = course.admin, indexer.status(index=course.location).submissions
    for name, text, layout in [
        ("remotes.txt", listing.read_text(), ""),
        ("remotes.txt", listing.read_text(), "remotes"),
        (".git", pointer, ""),
        ("ann/.git", pointer, ""),
        (f"{tmp_path}/private/victim/Main.java", "", ""),
        ("../../private/victim/Main.java", "", f"{tmp_path}/private/{{person}}"),
    ]:
        files = {"file": (name, text)}
        reply = admin.post("/uploads", data={"collection": "bait", "layout": layout}, files=files)
        assert reply.status_code == 422, (name, reply.text)
        assert "zelda" not in admin.post("/lookups", files=files).text
    assert admin.post("/lookups", data={"file": str(tmp_path / "private/victim/Main.java")}).status_code == 422
    assert indexer.status(index=course.location).submissions == before


def test_a_body_is_refused_before_it_is_sent(course):
    def first_line(path, *headers):
        with socket.create_connection(("127.0.0.1", course.port), timeout=30) as connection:
            lines = [f"POST {API}{path} HTTP/1.1", "Host: localhost", "Content-Length: 9999999999", *headers, "", ""]
            connection.sendall("\r\n".join(lines).encode())
            return connection.recv(4096).split(b"\r\n")[0]

    for path in "/uploads", "/submissions", "/lookups", "/checks":
        assert b" 401 " in first_line(path)
        assert b" 413 " in first_line(path, f"Authorization: {course.admin.headers['Authorization']}")
    unmeasured = course.admin.post(
        "/checks", content=iter([b" " * 300_000]), headers={"Content-Type": "application/json"}
    )
    assert unmeasured.status_code == 413


def test_rates_and_a_proxys_address(tmp_path):
    small = {
        "REQUESTS_A_MINUTE": 5,
        "BAD_TOKENS_A_MINUTE": 2,
        "SUBMITTED_BYTES_AN_HOUR": 3000,
        "SUBMISSION_TEXT_BYTES": 9,
    }
    with serving(tmp_path / "index", "--url", "https://plagindex.example/cs/", **small) as server:
        assert "https://plagindex.example/cs/#token=" in server.log
        ann, bo, hook = server.caller("Ann"), server.caller("Bo"), server.caller("Hook", "submitter")
        replies = [ann.get("/me") for _ in range(6)]
        assert [reply.status_code for reply in replies] == [200] * 5 + [429]
        assert 0 < int(replies[-1].headers["Retry-After"]) <= 60
        assert [server.client("123").get("/me").status_code for _ in range(3)] == [401, 401, 429]
        assert [submit(hook, "hw", "eve", "int x;" * 300).status_code for _ in range(2)] == [413, 429]
        assert bo.post("/lookups", files={"file": ("a.zip", zipped(honest(1)))}).status_code == 413
        proxied = bo.post("/session", headers={"Host": "plagindex.example", "Origin": "https://plagindex.example"})
        assert {"Secure", "Path=/cs/"} <= set(proxied.headers["set-cookie"].split("; "))


def test_the_token_commands(tmp_path):
    index = "--index", tmp_path / "index"
    made = plagindex("token", "add", "Ann Lee", "--role", "reviewer", "--collection", "cs101/*", *index)
    assert re.fullmatch(r"[1-9]\d{39}\n", made.stdout) and f"{index[1]}, which has no collections" in made.stderr
    for wrong in ("ann  lee", "--role", "submitter"), ("Bo", "--role", "admin"), ("Bo",), (" ", "--role", "reviewer"):
        refused = plagindex("token", "add", *wrong, *index)
        assert (refused.returncode, refused.stdout) == (2, "")
    listed = plagindex("token", "list", "--format", "json", *index).stdout
    assert [(each["name"], each["collections"]) for each in json.loads(listed)["tokens"]] == [("Ann Lee", ["cs101/*"])]
    stored = b"".join(path.read_bytes() for path in Path(index[1]).rglob("*") if path.is_file())
    assert b"Ann Lee" in stored and made.stdout.strip().encode() not in stored
    indexer.migrate(index[1], tmp_path / "moved")
    with serving(tmp_path / "moved") as server:
        assert "#token" not in server.log
        assert server.client(made.stdout.strip()).get("/me").json()["name"] == "Ann Lee"
        taken = plagindex("serve", "--port", server.port, *index)
        assert taken.returncode == 2 and "Cannot listen on 127.0.0.1" in taken.stderr
        server.process.terminate()
        server.process.wait(30)
        with pytest.raises(httpx.ConnectError):
            server.client().get("/health")
        assert server.process.stdout.read() == "" and "Traceback" not in server.log
