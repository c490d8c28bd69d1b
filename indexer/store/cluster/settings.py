"""What the URL and the environment say: where the index is, how to log in, and how to spread it over nodes."""

import base64
import ipaddress
import os
import re
import ssl
from dataclasses import field
from pathlib import Path
from urllib.parse import urlsplit

from indexer.errors import InputError
from indexer.frozen import frozen

LOGIN_ADVICE = "PLAGINDEX_API_KEY, or PLAGINDEX_USER and PLAGINDEX_PASSWORD"


@frozen(slots=True)
class Address:
    scheme: str
    host: str
    port: int
    prefix: str
    """The path under which a reverse proxy serves the cluster, or empty."""
    name: str
    headers: dict[str, str] = field(repr=False)
    tls: ssl.SSLContext | None = field(repr=False)

    @property
    def server(self) -> str:
        host = f"[{self.host}]" if ":" in self.host else self.host
        return f"{self.scheme}://{host}:{self.port}{self.prefix}"

    @property
    def url(self) -> str:
        return f"{self.server}/{self.name}"


def address_of(url: str) -> Address:
    """No message repeats the URL, since a mistyped one may hold a password."""
    if "@" in url:
        raise InputError(
            f"Other users of this machine can read a password in the index's URL. Take it out and set {LOGIN_ADVICE}."
        )
    malformed = InputError("The index's URL is malformed. Write it as http(s)://host:port/name.")
    try:
        parts = urlsplit(url)
        port = parts.port or (443 if parts.scheme == "https" else 80)
        host = (parts.hostname or "").encode("idna").decode()
    except ValueError:
        raise malformed from None
    prefix, _, name = parts.path.rstrip("/").rpartition("/")
    if not re.fullmatch(r"[\w.:-]+", host) or parts.query or parts.fragment or not re.fullmatch(r"[!-~]*", prefix):
        raise malformed
    # A dot would let one name's indices pass for another's.
    if not re.fullmatch(r"[a-z0-9][a-z0-9_-]{0,199}", name):
        raise InputError(
            "The URL must end with the index's name, made of lower-case letters, digits, - and _, "
            "as in https://host:9200/courses."
        )
    authorization = _authorization()
    if authorization and parts.scheme == "http" and not _is_nearby(host):
        raise InputError(f"http:// would send your credentials to {host} unencrypted. Use https://.")
    headers = {"authorization": authorization} if authorization else {}
    return Address(parts.scheme, host, port, prefix, name, headers, _tls() if parts.scheme == "https" else None)


def spread() -> dict[str, object]:
    """The index settings that the user has asked for."""
    asked: dict[str, object] = {}
    if (shards := _number("PLAGINDEX_SHARDS", 1)) is not None:
        asked["number_of_shards"] = shards
    if (replicas := _number("PLAGINDEX_REPLICAS", 0)) is not None:
        asked |= {"number_of_replicas": replicas, "auto_expand_replicas": "false"}
    return asked


def _number(variable: str, least: int) -> int | None:
    text = os.environ.get(variable, "").strip()
    if not text:
        return None
    if not text.isdecimal() or not least <= int(text) <= 1024:
        raise InputError(f"{variable} is {text!r}. Set it to a whole number from {least} to 1024.")
    return int(text)


def _is_nearby(host: str) -> bool:
    """This machine, or a bare name such as a service's on a container network."""
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return "." not in host


def _authorization() -> str:
    key, user, password = _secret("PLAGINDEX_API_KEY").strip(), _secret("PLAGINDEX_USER"), _secret("PLAGINDEX_PASSWORD")
    if key and (user or password):
        raise InputError(f"Both an API key and a user's login are set. Keep only {LOGIN_ADVICE}.")
    if key:
        if not re.fullmatch(r"[!-~]+", key):
            raise InputError('PLAGINDEX_API_KEY is not an API key. Give the "encoded" value that the server issued.')
        return f"ApiKey {_base64(key) if ':' in key else key}"
    if bool(user) != bool(password):
        raise InputError(f"PLAGINDEX_{'PASSWORD' if user else 'USER'} is not set. A login needs a user and a password.")
    return f"Basic {_base64(f'{user}:{password}')}" if user else ""


def _base64(text: str) -> str:
    return base64.b64encode(os.fsencode(text)).decode()


def _secret(variable: str) -> str:
    value, path = os.environ.get(variable, ""), os.environ.get(f"{variable}_FILE")
    if not path:
        return value
    if value:
        raise InputError(f"Both {variable} and {variable}_FILE are set. Unset one of them.")
    try:
        value = Path(path).expanduser().read_text("utf-8-sig").rstrip("\n")
    except (OSError, UnicodeError) as error:
        cause = error.strerror if isinstance(error, OSError) else "it is not UTF-8 text"
        raise InputError(f"Cannot read the file that {variable}_FILE names: {cause}. Check that setting.") from None
    if not value:
        raise InputError(f"The file that {variable}_FILE names is empty. Check that setting.")
    return value


def _tls() -> ssl.SSLContext:
    path = os.environ.get("PLAGINDEX_CA_FILE")
    try:
        return ssl.create_default_context(cafile=os.path.expanduser(path) if path else None)
    except OSError as error:
        cause = "it holds no certificate" if isinstance(error, ssl.SSLError) else error.strerror
        raise InputError(f"Cannot use {path}: {cause}. Set PLAGINDEX_CA_FILE to the CA's PEM file.") from None
