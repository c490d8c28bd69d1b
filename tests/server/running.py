"""A real `plagindex serve` on a free port of loopback."""

import os
import re
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

import httpx

from indexer.catalog.tokens import TokenRole, add_token, open_or_create

_BOOTSTRAP = (
    "import sys; from indexer.server import limits; vars(limits).update({limits!r}); "
    "from indexer.cli.main import main; main()"
)


class RunningServer:
    def __init__(self, location, process, log, closing):
        self.location, self.process, self._log, self._closing = location, process, log, closing
        self.url = process.stdout.readline().strip()
        assert self.url.startswith("http://127.0.0.1:"), self.log
        self.port = int(self.url.rpartition(":")[2])
        self.moss_port = int(re.search(r"connect to \S+:(\d+)", self.log)[1])

    @property
    def log(self):
        return self._log.read_text()

    def token(self, name, role="reviewer", collections=(), platform=""):
        with open_or_create(self.location) as catalog:
            return add_token(catalog, name, TokenRole(role), collections, platform)

    def sign_in_link(self, token):
        return f"{self.url}/#token={token}"

    def client(self, token=None):
        """Its paths start after /api/v1."""
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        client = httpx.Client(base_url=f"{self.url}/api/v1", headers=headers, timeout=120, trust_env=False)
        self._closing.callback(client.close)
        return client

    def caller(self, name, role="reviewer", collections=(), platform=""):
        return self.client(self.token(name, role, collections, platform))

    def kill(self):
        self.process.kill()
        self.process.wait()


@contextmanager
def serving(location, *options, **limits):
    """`limits` replace those of `indexer.server.limits`, so that a test can reach one."""
    with tempfile.TemporaryDirectory() as folder, ExitStack() as closing:
        log = Path(folder) / "log"
        command = ["serve", "--index", str(location), "--port", "0", "--moss-port", "0", *options]
        process = subprocess.Popen(
            [sys.executable, "-c", _BOOTSTRAP.format(limits=limits), *command],
            stdout=subprocess.PIPE,
            stderr=closing.enter_context(log.open("w")),
            text=True,
            env={"XDG_CACHE_HOME": folder, **os.environ},
        )
        closing.enter_context(process)
        closing.callback(process.kill)
        yield RunningServer(str(location), process, log, closing)


def finished(client, reply):
    """Polls the job in a reply until it has ended."""
    assert reply.status_code == 202, reply.text
    job, deadline = reply.json(), time.monotonic() + 120
    while job["state"] in ("waiting", "running"):
        assert time.monotonic() < deadline, job
        time.sleep(0.05)
        job = client.get(f"/jobs/{job['id']}").json()
    return job
