"""The MOSS protocol, with the unmodified mosspy and by hand."""

import logging
import os
import re
from functools import partial

import httpx
import mosspy
import pytest
from bs4 import BeautifulSoup

import indexer
from indexer.catalog.moss_results import MossResults, moss_folder
from indexer.catalog.opening import open_catalog
from indexer.catalog.tokens import open_or_create
from indexer.catalog.traces import ErasedTraces
from indexer.server.moss.query import language_for
from tests.catalog.course import program, write
from tests.server.classes import COPIED, converse, honest, submit, upload
from tests.server.running import finished, serving

STARTER = (800, 801, 802, 803)


def test_every_language_of_moss_is_known():
    found = {name: language_for(name) for name in mosspy.Moss.languages}
    assert [name for name, language in found.items() if not language] == []
    assert [found[name].name for name in ("cc", "ml", "ascii", "csharp")] == ["cpp", "ocaml", "prose", "csharp"]


@pytest.fixture(scope="module")
def moss(tmp_path_factory):
    folder = tmp_path_factory.mktemp("moss")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(folder / "cache"))
        with serving(folder / "index", MOSS_BYTES=1_000_000, MOSS_BAD_IDS_A_MINUTE=2) as server:
            server.user = server.token("Ann")
            yield server
            assert "Traceback" not in server.log, server.log


def client_of(server, language="java"):
    client = mosspy.Moss(int(server.user), language)
    client.server, client.port = "127.0.0.1", server.moss_port
    return client


def rows_of(url):
    table = BeautifulSoup(httpx.get(url).text, "lxml").table
    return [[cell.text.strip() for cell in row("td")] for row in table("tr")[1:]]


@pytest.mark.slow
def test_mosspy_sends_a_class_and_downloads_its_report(moss, tmp_path):
    programs = {f"s{n}": program(*STARTER, *range(10 * n, 10 * n + 3)) for n in range(1, 7)}
    programs |= {"ann lee": program(*STARTER, 900, 901, 902), "bo": program(902, 901, *STARTER, 900, comment="<b>&")}
    write(tmp_path / "class", **programs)
    write(tmp_path, starter=program(*STARTER))
    client = client_of(moss)
    client.addBaseFile(str(tmp_path / "starter/Main.java"))
    client.addFilesByWildcard(str(tmp_path / "class/*/Main.java"))
    client.setCommentString("hw <3>")
    url = client.send()
    assert re.fullmatch(rf"{moss.url}/results/\d+/\d{{40}}", url)

    client.saveWebPage(url, tmp_path / "index.html")
    index = (tmp_path / "index.html").read_text()
    date, options, comment = (each.text.strip() for each in BeautifulSoup(index, "lxml")("p"))
    assert "UTC" in date and options == "Options -l java -m 10 -n 250" and comment == "hw <3>"
    assert index.count("<TABLE") == 1 and "<TR><TH>File 1<TH>File 2<TH>Lines Matched\n" in index
    cell = rf'<TD><A HREF="{url}/match0.html">(\S+) \((\d+)%\)</A>\s+'
    a, share_a, b, share_b, lines = re.search(rf"<TR>{cell}{cell}<TD ALIGN=right>(\d+)\n", index).groups()
    assert (a, b) == (f"{tmp_path}/class/ann_lee/Main.java", f"{tmp_path}/class/bo/Main.java")
    assert min(int(share_a), int(share_b)) > 95 and 36 <= int(lines) <= 45, "Three methods, and none of the starter's."
    rows = rows_of(url)
    assert {len(row) for row in rows} == {3}

    mosspy.download_report(url, str(saved := tmp_path / "report"), log_level=logging.WARNING)
    ends = "", "-top", "-0", "-1"
    assert set(os.listdir(saved)) == {"index.html"} | {f"match{n}{end}.html" for n in range(len(rows)) for end in ends}
    frames = BeautifulSoup((saved / "match0.html").read_text(), "lxml")("frame")
    assert [frame["src"] for frame in frames] == [f"match0{end}.html" for end in ends[1:]]
    top = BeautifulSoup((saved / "match0-top.html").read_text(), "lxml")
    assert [each.text for each in top("th")[:3:2]] == [f"{a} ({share_a}%)", f"{b} ({share_b}%)"]
    for side, name in enumerate(["ann lee", "bo"]):
        code = BeautifulSoup(httpx.get(f"{url}/match0-{side}.html").text, "lxml").pre
        assert code.text.strip() == programs[name].strip()
        assert not any("m80" in marked.text for marked in code("font"))
        for number, row in enumerate(top("tr")[1:]):
            first, last = map(int, row("td")[2 * side].text.split("-"))
            marked = code.find("a", attrs={"name": number}).find_next("font").text
            assert marked.splitlines() == programs[name].splitlines()[first - 1 : last]

    own_view = httpx.get(top.find(string="Open it in its report").parent["href"])
    assert own_view.status_code == 200 and "ann_lee" in own_view.text
    assert indexer.status(index=moss.location).submissions == 0
    assert httpx.get(url[:-1] + "01"[url[-1] == "0"]).status_code == 404
    assert httpx.get(f"{url}/match999.html").status_code == 404


@pytest.mark.slow
def test_directory_mode_and_the_options(moss, tmp_path):
    def send(most=10, rows=250):
        client = client_of(moss)
        client.setDirectoryMode(1)
        client.setIgnoreLimit(most)
        client.setNumberOfMatchingFiles(rows)
        for path in sorted(tmp_path.glob("*/*")):
            client.addFile(str(path), str(path.relative_to(tmp_path)))
        return client.send()

    write(tmp_path, **honest(5), **dict.fromkeys(["ann", "bo", "cy"], COPIED))
    (tmp_path / "ann/Extra.java").write_text(program(600))
    (tmp_path / "bo/Picture.java").write_bytes(bytes(range(32)) * 99)
    url = send(rows=3)
    assert sorted((a.split()[0], b.split()[0]) for a, b, _ in rows_of(url)) == [
        ("ann/", "bo/"),
        ("ann/", "cy/"),
        ("bo/", "cy/"),
    ]
    assert "bo/Picture.java: binary" in httpx.get(url).text
    mosspy.download_report(url, str(saved := tmp_path.with_name("three")), log_level=logging.WARNING)
    assert len(os.listdir(saved)) == 13
    url = send(most=2)
    assert not [row for row in rows_of(url) if "ann/" in row[0] and "bo/" in row[1]]
    assert "It flags 3 more" in httpx.get(url).text


@pytest.mark.slow
def test_what_is_refused(moss):
    hostile = ("<script>x</script>", COPIED.encode()), ("<script>x</script>", COPIED.encode("utf-16"))
    for user in "123", moss.token("Hook", "submitter"), "":
        assert converse(moss, user) == []
    assert converse(moss, moss.user, *hostile, language="klingon")[0] == "no"
    assert converse(moss, moss.user) == ["yes", "Error: No files were uploaded to compare."]
    assert converse(moss, moss.user, ("big", b"x" * 1_000_001))[1].startswith("Error: A query may have")
    assert converse(moss, moss.user, settings="show -1") == ["Error: '-1' is not a number."]
    _, url = converse(moss, moss.user, *hostile)
    assert len(rows_of(url)) == 1
    for page in "", "/match0.html", "/match0-top.html", "/match0-0.html":
        reply = httpx.get(url + page)
        assert reply.headers["content-type"] == "text/html; charset=utf-8" and "<script" not in reply.text


@pytest.mark.slow
def test_a_result_outlasts_its_server_but_not_its_time(moss):
    def result(server):
        return converse(server, moss.user, ("a", COPIED.encode()), ("b", COPIED.encode()))[1].replace(
            server.url, moss.url
        )

    with serving(moss.location) as killed:
        url = result(killed)
    assert httpx.get(url).status_code == 200
    for path in moss_folder(moss.location).iterdir():
        assert path.stat().st_mode & 0o077 == 0
        os.utime(path, (0, path.stat().st_mtime - 14 * 24 * 3600))
    assert httpx.get(url).status_code == 404


@pytest.mark.slow
def test_an_erasure_takes_only_the_results_that_show_that_work(server, tmp_path):
    ann = server.caller("Ann", platform="canvas")
    user, starter = server.token("Autolab", "moss"), program(*STARTER)
    work = {"Zoë van Lee": program(1, 2, 3), "bo": COPIED, "twin": COPIED, "cy": starter}
    for number, (name, text) in enumerate(work.items(), 4711):
        finished(ann, submit(ann, "hw", name, text, person=str(number)))
    upload(ann, "hw", {"starter": starter}, role="template")
    sent = {
        "bo's file": ("17.java", COPIED.replace("\n", "\r\n")),
        "another bo": ("bo/Main.java", program(4, 5, 6)),
        "starter code": ("cy/Main.java", starter),
        "her file": ("18.java", program(1, 2, 3)),
        "her name": ("hw9/van_Lee,_ZOË/Main.java", program(7, 8, 9)),
        "her id": ("x_4711_99_Main.java", program(7, 8, 9)),
        "a like name": ("zoë_lee_47110/Main.java", program(7, 8, 9)),
    }
    other = "other.java", program(10, 11, 12).encode()
    urls = {what: converse(server, user, (path, text.encode()), other)[1] for what, (path, text) in sent.items()}

    def gone():
        return {what for what, url in urls.items() if httpx.get(url).status_code == 404}

    indexer.remove(["hw/bo", "hw/cy"], index=server.location)
    assert gone() == {"bo's file"}
    urls["sent again"] = converse(server, user, ("17.java", COPIED.encode()), other)[1]
    indexer.remove(people="canvas:4711", index=server.location)
    assert gone() == {"bo's file", "her file", "her name", "her id"}
    assert len(os.listdir(moss_folder(server.location))) == 4


def test_a_result_is_void_once_another_machine_has_erased_what_it_shows(tmp_path):
    index = tmp_path / "index"
    with open_or_create(index) as catalog:
        results, erased = MossResults(catalog.name), ErasedTraces(catalog)
        erased.add("a")
        results.store("1", [("index.html", "page")], "ab", erased.erasures())
        for trace, page in ("c", b"page"), ("b", None):
            erased.add(trace)
            assert results.page("1", "index.html", partial(open_catalog, index)) == page
            results.expire(catalog)
            assert len(os.listdir(index / "moss")) == bool(page)
        erased.expire(-1)
        assert not erased.erasures()


@pytest.mark.slow
def test_a_short_user_id_opens_nothing_else_and_cannot_be_searched_for(moss):
    short, files = moss.token("Autolab", "moss"), [("a", COPIED.encode()), ("b", COPIED.encode())]
    assert int(short) < 2**31
    for _ in range(3):
        assert len(rows_of(converse(moss, short, *files)[1])) == 1
    right, wrong = (moss.client(each).get("/me") for each in (short, "012345678"))
    assert (right.status_code, right.text) == (401, wrong.text)
    assert [converse(moss, user) for user in ("012345678", "012345679", short)] == [[], [], []]
    assert converse(moss, moss.user)[0] == "yes"
