import base64
import functools
import http.server
import os
import shutil
import socket
import subprocess
import threading

import pytest

from indexer.errors import InputError
from indexer.intake import limits
from indexer.intake.discover import one_submission
from indexer.intake.found import IntakeOptions
from indexer.intake.sources.mirrors import forget, without_credentials
from tests.intake.building import commit, find, git, java, reasons, stamps, submissions, texts, under, write, zipped

pytestmark = pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")

ANN = {"Main.java": java("ann")}
BOB = {"Main.java": java("bob")}


@pytest.fixture(autouse=True)
def no_proxy(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")


def test_clones_record_their_commits_whoever_owns_them(tmp_path, monkeypatch):
    heads = {name: commit(tmp_path / f"hw-1-{name}", ANN) for name in ("ann-lee", "bob")}
    monkeypatch.setenv("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1")
    found = submissions(tmp_path)
    assert {name: one.commit for name, one in found.items()} == heads
    assert found["bob"].submitted == "2026-03-01T10:00:00+01:00"
    assert texts((tmp_path / "hw-1-bob").as_uri()) == {"hw-1-bob": ANN}


@pytest.mark.parametrize("form", ["clone", "bare", "remote"])
def test_in_a_course_repository_each_folder_has_its_own_last_commit(tmp_path, form):
    course = tmp_path / "course"
    first = commit(course, under("ann", ANN) | {"bob/hw.zip": zipped(ANN), "README.md": "Hello"})
    git(tmp_path, "clone", "-q", "--bare", "course", "course.git")
    source = {"clone": course, "bare": tmp_path / "course.git", "remote": course.as_uri()}[form]
    before = stamps(source)
    second = commit(course, {"bob/hw.zip": zipped(BOB)}, date="2026-03-02T10:00:00+01:00")
    git(course, "push", "-q", "../course.git", "main")
    assert texts(source) == {"ann": ANN, "bob": BOB}
    assert {one.key: one.commit for one in submissions(source).values()} == {"course/ann": first, "course/bob": second}
    assert [name for name, stamp in stamps(source).items() if stamp != before[name]] == ["bob"]


def test_a_source_may_be_a_folder_inside_a_repository(tmp_path):
    first = commit(tmp_path, under("hw1/ann", ANN) | under("hw1/bob", BOB))
    commit(tmp_path, under("hw2/ann", BOB))
    assert submissions(tmp_path / "hw1")["ann"].commit == first
    assert one_submission(str(tmp_path / "hw1/ann"), IntakeOptions(), "query").load().submission.commit == first


def test_a_repository_holds_one_program_or_a_class(tmp_path):
    commit(tmp_path / "ann", ANN | {"Helper.java": "class Helper {}"})
    commit(tmp_path / "class", {"s01.java": java("a"), "s02.java": java("b")})
    assert list(texts(tmp_path / "ann")) == ["ann"]
    assert list(texts(tmp_path / "class")) == ["s01.java", "s02.java"]


def test_nothing_that_a_repository_configures_is_run_or_followed(tmp_path):
    clone, marker = tmp_path / "hw/ann", tmp_path / "ran"
    write(tmp_path, {"Secret.java": java("secret"), "hw/ann": None})
    (clone / "Link.java").symlink_to(tmp_path / "Secret.java")
    head = commit(clone, ANN | {".gitattributes": "*.java filter=x diff=x export-ignore\n"})
    git(clone, "update-index", "--add", "--cacheinfo", f"160000,{head},module")
    git(clone, "commit", "-qm", "module")
    script = write(tmp_path, {"script": f"#!/bin/sh\ntouch {marker}\n"}) / "script"
    script.chmod(0o755)
    for hook in ("post-checkout", "reference-transaction", "post-index-change"):
        shutil.copy(script, clone / ".git/hooks" / hook)
    for key in (
        "core.fsmonitor",
        "core.pager",
        "filter.x.smudge",
        "filter.x.clean",
        "diff.x.textconv",
        "diff.external",
    ):
        git(clone, "config", key, str(script))
    git(clone, "config", "uploadpack.packObjectsHook", str(script))
    for source in (clone.parent, clone, clone.as_uri()):
        assert texts(source) == {"ann": ANN}
    assert set(reasons(submissions(clone.as_uri())["ann"])) == {"Link.java", "module"}
    assert not marker.exists()
    git(clone, "status")
    assert marker.exists()


def test_listed_remotes_are_fetched_each_time(tmp_path):
    commit(tmp_path / "ann/hw", ANN)
    commit(tmp_path / "bob/hw", ANN)
    git(tmp_path, "init", "-q", "--bare", "cy.git")
    lines = f"# Class\r\n{(tmp_path / 'ann/hw').as_uri()}\r\n\r\nbob/hw\r\nCy Fox, {(tmp_path / 'cy.git').as_uri()}\r\n"
    source, mirrors = write(tmp_path, {"hw.txt": lines.encode("utf-8-sig")}) / "hw.txt", tmp_path / "mirrors"
    assert texts(source, mirrors=mirrors) == {"ann-hw": ANN, "bob-hw": ANN, "Cy Fox": {}}
    before = stamps(source, mirrors=mirrors)

    shutil.rmtree(tmp_path / "bob/hw")
    rewritten = commit(tmp_path / "bob/hw", BOB)
    for mirror in mirrors.iterdir():
        (mirror / "refs/heads/mirrored.lock").touch()
    assert submissions(source, mirrors=mirrors)["bob-hw"].commit == rewritten
    assert [name for name, stamp in stamps(source, mirrors=mirrors).items() if stamp != before[name]] == ["bob-hw"]

    origin = submissions(source, mirrors=mirrors)["ann-hw"].origin
    shutil.rmtree(tmp_path / "ann")
    discovery = find(source, mirrors)
    assert [skipped.owner for skipped in discovery.unreachable] == ["ann-hw"]
    assert [found.name for found in discovery.found] == ["Cy Fox", "bob-hw"]
    forget(mirrors, origin)
    assert len(list(mirrors.iterdir())) == 2


def test_a_branch_is_found_when_the_default_does_not_exist_or_another_is_named(tmp_path):
    commit(tmp_path / "work", ANN)
    git(tmp_path, "init", "-q", "--bare", "-b", "master", "ann.git")
    git(tmp_path / "work", "push", "-q", "../ann.git", "main")
    commit(tmp_path / "work", BOB)
    git(tmp_path / "work", "push", "-q", "../ann.git", "main:late")
    assert texts((tmp_path / "ann.git").as_uri()) == {"ann": ANN}
    assert texts((tmp_path / "ann.git").as_uri() + "#late") == {"ann": BOB}


class WithPassword(http.server.SimpleHTTPRequestHandler):
    def do_GET(self):
        if self.headers["Authorization"] == "Basic " + base64.b64encode(b"staff:s3cret").decode():
            return super().do_GET()
        self.send_response(401)
        self.send_header("WWW-Authenticate", 'Basic realm="git"')
        return self.end_headers()

    def log_message(self, *arguments):
        pass


def test_a_password_in_a_url_is_used_and_kept_nowhere(tmp_path):
    commit(tmp_path / "ann", ANN)
    git(tmp_path / "ann", "update-server-info")
    mirrors = tmp_path / "mirrors"
    with http.server.ThreadingHTTPServer(
        ("127.0.0.1", 0), functools.partial(WithPassword, directory=tmp_path)
    ) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        address = f"127.0.0.1:{server.server_port}/ann/.git"
        ann = submissions(f"http://staff:s3cret@{address}", mirrors=mirrors)["ann"]
        for login in ("staff:s3cret2@", "s3cret@", ""):
            with pytest.raises(InputError) as error:
                find(f"http://{login}{address}", mirrors)
            assert "s3cret" not in str(error.value)
        server.shutdown()
    assert ann.files and ann.origin == f"http://{address}"
    assert subprocess.run(["grep", "-rq", "s3cret", mirrors]).returncode == 1
    assert os.stat(mirrors).st_mode & 0o077 == 0


@pytest.mark.parametrize(
    ("remote", "shown"),
    [
        ("https://me:p@ss@example.edu/a.git?token=x#main", "https://example.edu/a.git#main"),
        ("https://me:pa/ss@example.edu/a.git", "https://example.edu/a.git"),
        ("https://example.edu:8443/a@b.git", "https://example.edu:8443/a@b.git"),
        ("ssh://git:pass@example.edu/a.git", "ssh://git@example.edu/a.git"),
        ("git@example.edu:a.git", "git@example.edu:a.git"),
    ],
)
def test_credentials_are_dropped_from_what_is_shown(remote, shown):
    assert without_credentials(remote) == shown


def test_a_silent_server_costs_only_the_time_limit(monkeypatch):
    monkeypatch.setattr(limits, "GIT_SECONDS", 1.5)
    with socket.create_server(("127.0.0.1", 0)) as silent, pytest.raises(InputError, match="did not finish"):
        find(f"http://127.0.0.1:{silent.getsockname()[1]}/ann.git")
