"""Where the server is, and by which names it may be called."""

import ipaddress
import socket
from dataclasses import dataclass
from functools import cached_property
from urllib.parse import urlsplit

from indexer.errors import InputError

_LOOPBACK = frozenset({"localhost", "127.0.0.1", "::1"})


def checked_url(url: str) -> str:
    try:
        parts = urlsplit(url)
        is_plain = parts.port != 0 and not (parts.username or parts.query or parts.fragment) and url.isascii()
        if parts.scheme in ("http", "https") and parts.hostname and is_plain:
            return f"{parts.scheme}://{parts.netloc.lower()}{parts.path.rstrip('/')}"
    except ValueError:
        pass
    raise InputError("--url is the address that users type, such as https://plagindex.example.edu. Give it so.")


def with_port(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


@dataclass(frozen=True)
class ServerAddress:
    host: str
    port: int
    public_url: str = ""
    """That of a reverse proxy."""

    @property
    def own_url(self) -> str:
        return self.url_at({"0.0.0.0": "127.0.0.1", "::": "::1"}.get(self.host, self.host))

    def url_at(self, host: str) -> str:
        return f"http://{with_port(host, self.port)}"

    @property
    def is_loopback(self) -> bool:
        try:
            return ipaddress.ip_address(self.host).is_loopback
        except ValueError:
            return self.host == "localhost"

    @property
    def cookie(self) -> str:
        """Browsers do not keep cookies apart by port."""
        return f"plagindex-{self.port}"

    def is_own_host(self, header: str, reached_at: str) -> bool:
        """Any other name may be one that a foreign site has pointed at this machine."""
        try:
            name = urlsplit(f"//{header}").hostname
        except ValueError:
            return False
        return not set(header) & set("@/\\?#") and (name == reached_at or name in self._names)

    def is_own_origin(self, origin: str, host_header: str) -> bool:
        public = urlsplit(self.public_url)
        return origin in (f"http://{host_header}", f"https://{host_header}", f"{public.scheme}://{public.netloc}")

    @cached_property
    def _names(self) -> frozenset[str]:
        machine = "" if self.is_loopback else socket.gethostname()
        given = (self.host, machine, urlsplit(self.public_url).hostname)
        return _LOOPBACK | {name.lower() for name in given if name}
