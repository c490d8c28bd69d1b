import base64
import contextlib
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


PASSWORD = "Basic " + base64.b64encode(b"staff:s3cret").decode()


@contextlib.contextmanager
def serving(folder, answer):
    """Yields a web server's address and the credentials that it has seen. `answer` gives 200, 401 or a new address."""
    seen = set()

    class Handler(http.server.SimpleHTTPRequestHandler):
        def do_GET(self):
            seen.update(self.headers.get_all("Authorization", ()))
            if (reply := answer(self.path, self.headers["Authorization"])) == 200:
                return super().do_GET()
            self.send_response(401 if reply == 401 else 302)
            self.send_header(*(("WWW-Authenticate", 'Basic realm="git"') if reply == 401 else ("Location", reply)))
            return self.end_headers()

        def log_message(self, *arguments):
            pass

    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(Handler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield f"127.0.0.1:{server.server_port}", seen
        finally:
            server.shutdown()


def guarded(path, credential):
    return 200 if credential == PASSWORD else 401


@pytest.fixture
def published(tmp_path):
    commit(tmp_path / "ann", ANN)
    git(tmp_path / "ann", "update-server-info")
    return tmp_path


def test_a_password_in_a_url_is_used_and_kept_nowhere(published, monkeypatch):
    mirrors, settings = published / "mirrors", published / "gitconfig"
    settings.write_text(f"[credential]\nhelper = store --file {published / 'stored'}\n")
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(settings))
    with serving(published, guarded) as (host, _):
        address = f"{host}/ann/.git"
        ann = submissions(f"http://staff:s3cret@{address}", mirrors=mirrors)["ann"]
        for login in ("staff:s3cret2@", "s3cret@", "", "staff:s3cret%0Ahost=x@"):
            with pytest.raises(InputError) as error:
                find(f"http://{login}{address}", mirrors)
            assert "s3cret" not in str(error.value)
    assert ann.files and ann.origin == f"http://{address}"
    assert subprocess.run(["grep", "-rq", "s3cret", published]).returncode == 1
    assert os.stat(mirrors).st_mode & 0o077 == 0


@pytest.mark.parametrize("login", ["staff:s3cret", "s3cret"])
@pytest.mark.parametrize("first_asks", [False, True])
@pytest.mark.parametrize("second_asks", ["never", "always", "for objects"])
def test_a_credential_does_not_follow_a_redirect_to_another_origin(published, login, first_asks, second_asks):
    asked = []

    def second(path, credential):
        asked.append(path)
        return 401 if second_asks == "always" or (second_asks == "for objects" and "info/refs" not in path) else 200

    with serving(published, second) as (other, leaked):

        def first(path, credential):
            return 401 if first_asks and not credential else f"http://{other}{path}"

        with serving(published, first) as (host, seen), contextlib.suppress(InputError):
            find(f"http://{login}@{host}/ann/.git")
    assert asked and not leaked
    assert seen or not first_asks


def test_a_credential_follows_a_repository_that_was_renamed_on_its_server(published):
    def renamed(path, credential):
        return path.replace("/old/", "/ann/") if "/old/" in path else guarded(path, credential)

    with serving(published, renamed) as (host, _):
        assert texts(f"http://staff:s3cret@{host}/old/.git") == {"old": ANN}


@pytest.fixture
def ssh_with_a_banner(tmp_path, monkeypatch):
    """Stands in for ssh: prints a banner, then runs the command here."""
    script = """#!/bin/sh
    echo 'Authorised users only.' >&2
    case "$*" in *denied*) echo 'Permission denied (publickey).' >&2; exit 255;; esac
    exec sh -c "$2"
    """
    (write(tmp_path, {"ssh": script}) / "ssh").chmod(0o755)
    monkeypatch.setenv("GIT_SSH_COMMAND", str(tmp_path / "ssh"))
    monkeypatch.setenv("GIT_SSH_VARIANT", "simple")


@pytest.mark.usefixtures("ssh_with_a_banner")
@pytest.mark.parametrize("hashing", ["sha1", "sha256"])
@pytest.mark.parametrize("default_branch", ["main", "unborn"])
def test_neither_a_banner_nor_the_hash_keeps_a_remote_from_being_read(tmp_path, hashing, default_branch):
    git(tmp_path, "init", "-q", "-b", "main", f"--object-format={hashing}", "work")
    head = commit(tmp_path / "work", ANN)
    git(tmp_path, "init", "-q", "--bare", "-b", default_branch, f"--object-format={hashing}", "ann.git")
    git(tmp_path / "work", "push", "-q", "../ann.git", "main")
    remote = f"ssh://localhost{tmp_path}/ann.git"
    for source in (remote, remote, f"{remote}#main", (tmp_path / "ann.git").as_uri(), tmp_path / "ann.git"):
        [ann] = submissions(source, mirrors=tmp_path / "mirrors").values()
        assert (ann.commit, len(ann.files)) == (head, 1)


@pytest.mark.usefixtures("ssh_with_a_banner")
def test_a_banner_is_not_given_as_the_cause():
    with pytest.raises(InputError, match="git: Permission denied"):
        find("ssh://localhost/denied.git")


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
