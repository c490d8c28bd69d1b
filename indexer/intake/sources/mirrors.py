"""Private copies of git remotes. A remote's credentials reach git and nothing else."""

import os
import re
import shutil
from pathlib import Path
from urllib.parse import unquote

from indexer.intake.sources.git import Repository
from indexer.intake.sources.tree import Unavailable
from indexer.model import digest_of

_URL = (
    r"(?is)(?P<scheme>[a-z][a-z0-9+]*)://(?:(?P<login>[^/]*@|[^/:@]*:(?!\d+/)[^@]*@))?(?P<address>[^?#]*)"
    r"(?P<query>\?[^#]*)?(?P<branch>#.*)?"
)
_SCP = r"\w[\w.-]*@\w[\w.-]*:\S+|\w[\w.-]+:\S+\.git/?(#\S+)?"
_BRANCH = "refs/heads/mirrored"
_INIT = ("init", "--quiet", "--bare", "--template=", "--initial-branch=mirrored")
_CREDENTIAL_HELPER = (
    '!f() { test "$1" != get || '
    'printf "username=%s\\npassword=%s\\n" "$PLAGINDEX_GIT_USER" "$PLAGINDEX_GIT_PASSWORD"; }; f'
)
# The other end of a local fetch: it may belong to anyone, and must not fetch anything itself.
_LOCAL_UPLOAD_PACK = "GIT_ALLOW_PROTOCOL=none git -c 'safe.directory=*' -c core.alternateRefsCommand=true upload-pack"


def is_remote(source: str) -> bool:
    return ":" in source and bool(_as_url(source) or (re.fullmatch(_SCP, source) and not os.path.lexists(source)))


def _as_url(source: str) -> re.Match[str] | None:
    return re.fullmatch(_URL, source) if "://" in source else None


def without_credentials(remote: str) -> str:
    """The form to show and to store. An ssh user's name is no secret, and is part of the address."""
    if not (url := _as_url(remote)):
        return remote
    user = re.split("[:@]", url["login"])[0] + "@" if url["login"] and "ssh" in url["scheme"] else ""
    return f"{url['scheme']}://{user}{url['address']}{url['branch'] or ''}"


def forget(mirrors: Path, remote: str) -> None:
    """Erases the copy of a remote, named with or without its credentials."""
    if (mirror := _mirror_of(mirrors, remote)).exists():
        shutil.rmtree(mirror)


def fetch(mirrors: Path | None, remote: str, with_branches: bool = False) -> Repository:
    """Brings the copy up to the remote's default branch, or to the one after `#`. Raises `Unavailable`.

    Where a branch is named, the others may be other people's, and are never fetched.
    """
    import tempfile

    try:
        temporary = None if mirrors else tempfile.TemporaryDirectory(prefix="plagindex-")
        mirror = _mirror_of(mirrors or Path(temporary.name if temporary else ""), remote)
        mirror.parent.mkdir(0o700, parents=True, exist_ok=True)
        mirror.mkdir(0o700, exist_ok=True)
        for lock in [*mirror.glob("*.lock"), *mirror.glob("refs/**/*.lock")]:  # Left by a run that was killed.
            lock.unlink()
    except OSError as error:
        raise Unavailable(f"cannot write its copy: {error.strerror}") from error
    repository = Repository(str(mirror), temporary)
    if not (mirror / _BRANCH).exists():
        repository.run(*_INIT)
    try:
        _update(repository, remote, with_branches)
    except Unavailable as error:
        raise type(error)(_scrubbed(str(error), remote)) from None
    return repository


def _mirror_of(mirrors: Path, remote: str) -> Path:
    return mirrors.absolute() / digest_of(without_credentials(remote))


def _update(repository: Repository, remote: str, with_branches: bool) -> None:
    address, _, branch = (remote, "", "") if os.path.isdir(remote) else remote.partition("#")
    local = not is_remote(address) or address.startswith("file:")
    options = ["--upload-pack", _LOCAL_UPLOAD_PACK] if local else []
    environment = _environment_for(address)
    others = ["--prune", "+refs/heads/*:refs/remotes/origin/*"] if with_branches and not branch else []

    def take(name: str) -> None:
        quietly = ("--quiet", "--no-tags", "--no-recurse-submodules", "--no-write-fetch-head", "--update-shallow")
        repository.run("fetch", *quietly, *options, "source", f"+{name}:{_BRANCH}", *others, environment=environment)

    try:
        take(branch or "HEAD")
    except Unavailable as error:
        if not re.search("couldn't find remote ref|mismatched algorithms|object format|hash algorithm", str(error)):
            raise
        heads = os.fsdecode(repository.run("ls-remote", "--heads", *options, "source", environment=environment)).split()
        hashing = "sha256" if heads and len(heads[0]) == 64 else "sha1"
        if heads and hashing != repository.run("rev-parse", "--show-object-format").decode().strip():
            _start_afresh(repository, hashing)
            _update(repository, remote, with_branches)
        elif branch:
            raise
        elif heads:  # The default branch does not exist: the student pushed under another name.
            take(min(heads[1::2], key=lambda name: (name not in ("refs/heads/main", "refs/heads/master"), name)))
        elif repository.revision.commit:
            raise Unavailable("the remote has no commits any more") from None


def _start_afresh(repository: Repository, hashing: str) -> None:
    """A copy can only hold objects that are hashed as the remote's are."""
    try:
        shutil.rmtree(repository.git_folder)
        os.mkdir(repository.git_folder, 0o700)
    except OSError as error:
        raise Unavailable(f"cannot write its copy: {error.strerror}") from error
    repository.run(*_INIT, f"--object-format={hashing}")


def _environment_for(address: str) -> dict[str, str]:
    """Settings passed this way are in no file and no process list."""
    settings = [("remote.source.url", address)]
    environment = {"GIT_ALLOW_PROTOCOL": "https:http:ssh:git:file"}
    url = _as_url(address)
    if url and url["scheme"].lower() in ("http", "https") and ":" in (url["login"] or ""):
        user, _, password = map(unquote, url["login"][:-1].partition(":"))
        if re.search("[\0\r\n]", user + password):
            raise Unavailable("its user name or password holds a line break")
        # Git asks a helper only about its own origin, whereas a header would follow every redirect.
        helper = f"credential.{url['scheme']}://{url['address'].partition('/')[0]}.helper"
        settings = [
            ("remote.source.url", f"{url['scheme']}://{url['address']}{url['query'] or ''}"),
            ("http.followRedirects", "initial"),
            (helper, ""),  # Drops the user's own helpers, which would store the password.
            (helper, _CREDENTIAL_HELPER),
        ]
        environment |= {"PLAGINDEX_GIT_USER": user, "PLAGINDEX_GIT_PASSWORD": password}
    first = int(os.environ.get("GIT_CONFIG_COUNT") or 0)
    for number, (key, value) in enumerate(settings, first):
        environment |= {f"GIT_CONFIG_KEY_{number}": key, f"GIT_CONFIG_VALUE_{number}": value}
    return environment | {"GIT_CONFIG_COUNT": str(first + len(settings))}


def _scrubbed(message: str, remote: str) -> str:
    if url := _as_url(remote):
        for secret in filter(None, (url["login"], url["query"])):
            message = message.replace(secret, "").replace(unquote(secret), "")
    return message
