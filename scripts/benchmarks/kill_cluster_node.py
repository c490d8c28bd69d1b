"""Kills a node of a three-node loopback cluster during `plagindex index`, and looks for lost files.

Usage: python scripts/benchmarks/kill_cluster_node.py FOLDER [KIND]

FOLDER holds some 10,000 single Java files or more. KIND is one of scripts/search-server's. The first round kills a
node that only holds shards, the second the node that the command talks to. Each ends with a rerun, while the node is
still down, and a comparison with an embedded index.
"""

import os
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from cluster_runs import PLAGINDEX, ask, plagindex

from indexer.catalog.catalog import BATCH_FILES
from indexer.catalog.reading import open_corpus
from indexer.catalog.stored import RecordType
from indexer.model import digests_of
from indexer.store.location import open_store

PORTS = {"kill-a": 9241, "kill-b": 9242, "kill-c": 9243}
SERVERS = {name: f"http://127.0.0.1:{port}" for name, port in PORTS.items()}
SEARCH_SERVER = Path(__file__).parents[1] / "search-server"


def start(kind, name):
    role = "cluster_manager" if kind == "opensearch" else "master"
    settings = {
        "cluster.name": "kill",
        "discovery.seed_hosts": ",".join(f"127.0.0.1:{port + 100}" for port in PORTS.values()),
        f"cluster.initial_{role}_nodes": ",".join(PORTS),
        "discovery.initial_state_timeout": "1s",
    }
    options = ["--name", name, "--port", str(PORTS[name]), *(f"-E{key}={value}" for key, value in settings.items())]
    subprocess.run([SEARCH_SERVER, "start", kind, *options], check=True, stdout=subprocess.DEVNULL)


def wait_until_green(server):
    ask("GET", f"{server}/_cluster/health?wait_for_nodes=3&wait_for_status=green&timeout=5m&master_timeout=5m")


def state(index):
    """Each file's content and analysis is fetched, so a lost record shows."""
    with open_corpus(index) as corpus:
        submissions = corpus.submissions("class")
        digests = digests_of(submissions)
        held = [set(corpus.contents(digests)), set(corpus.analyses(digests))]
        searchable = set(corpus.catalog.store.search.documents("class"))
        return {each.name: each.files for each in submissions}, *held, searchable


def acknowledged(url, indexing):
    """Waits until the first batch is written and the second is coming in."""
    with closing(open_store(url)) as store:
        while indexing.poll() is None:
            if sum(1 for _ in store.records.keys(RecordType.CONTENTS)) > BATCH_FILES:
                return set(store.records.keys(RecordType.MANIFESTS))
            time.sleep(0.3)
    sys.exit("The command ended before the node could be killed. Give a larger folder.")


def trial(folder, name, victim, expected):
    url, survivor = f"{SERVERS['kill-a']}/{name}", f"{SERVERS['kill-b']}/{name}"
    open_store(url, create=True).close()
    wait_until_green(SERVERS["kill-a"])
    command = ["index", folder, "--collection", "class"]
    output = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([PLAGINDEX, *command, "--index", url], **output) as indexing:
        before = acknowledged(survivor, indexing)
        subprocess.run([SEARCH_SERVER, "kill", victim], check=True)
        message = indexing.communicate()[1].strip()
    print(f"Killed {victim} after {len(before)} files. Exit status {indexing.returncode}.")
    if indexing.returncode:
        print(message)
    with closing(open_store(survivor)) as store:
        lost = before - set(store.records.keys(RecordType.MANIFESTS))
    submissions, *parts = state(survivor)
    named = {file.digest for files in submissions.values() for file in files}
    broken = [named.intersection(whole) - part for whole, part in zip(expected[1:], parts, strict=True)]
    print(f"{len(submissions)} files are there: {len(lost)} lost, {len(set().union(*broken))} incomplete.")
    plagindex(survivor, *command)
    complete = state(survivor) == expected
    print(f"After a rerun the index {'equals' if complete else 'DIFFERS from'} the embedded one.", flush=True)
    return complete and not lost and not any(broken)


def main(folder, kind="elasticsearch9"):
    os.environ.update(PLAGINDEX_SHARDS="3", PLAGINDEX_REPLICAS="1")
    with tempfile.TemporaryDirectory() as embedded:
        plagindex(embedded, "index", folder, "--collection", "class")
        expected = state(embedded)
    try:
        for name in PORTS:
            start(kind, name)
        wait_until_green(SERVERS["kill-a"])
        first = trial(folder, "first", "kill-c", expected)
        start(kind, "kill-c")
        return not (trial(folder, "second", "kill-a", expected) and first)
    finally:
        subprocess.run([SEARCH_SERVER, "remove", *PORTS], check=True)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) in (2, 3) else __doc__)
