"""What the cluster scripts share: running the command, and throwaway indices."""

import json
import os
import secrets
import subprocess
import sys
import urllib.request
from contextlib import contextmanager
from pathlib import Path

PLAGINDEX = Path(sys.executable).with_name("plagindex")


def plagindex(index, *arguments, **settings):
    """Its standard output. Ends the script if it fails."""
    command = [PLAGINDEX, *map(str, arguments), "--index", str(index)]
    run = subprocess.run(command, capture_output=True, text=True, env=os.environ | settings)
    if run.returncode:
        sys.exit(f"{' '.join(map(str, command))} failed:\n{run.stderr}")
    return run.stdout


def ask(method, url):
    with urllib.request.urlopen(urllib.request.Request(url, method=method)) as reply:
        return json.load(reply)


@contextmanager
def throwaway(server):
    """The URL of a new index, which is deleted afterwards."""
    url = f"{server.rstrip('/')}/trial{secrets.token_hex(4)}"
    try:
        yield url
    finally:
        for index in ask("GET", f"{url}.*/_alias"):
            ask("DELETE", f"{server.rstrip('/')}/{index}")


def copied(files, folder):
    folder.mkdir()
    for file in files:
        (folder / file.name).write_bytes(file.read_bytes())
    return folder
