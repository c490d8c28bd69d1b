"""A served lookup against the command, and many clients at once beside a `reindex`.

python scripts/benchmarks/server.py FOLDER [--files N] [--class-size N] [--seconds S] [--clients N] [--cluster URL]

FOLDER holds one program in each file, such as contest-20k. Some are the class, and the rest an archive.
It reads the server's memory from /proc, so it needs Linux.
"""

import argparse
import json
import random
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
import uuid
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import httpx
from timing import timed

from indexer.catalog.tokens import TokenRole, add_token, open_or_create

QUERIES = 30
COMMAND = [sys.executable, "-m", "indexer"]


def plagindex(index, *arguments):
    run = subprocess.run([*COMMAND, *map(str, arguments), "--index", index], capture_output=True, text=True)
    if run.returncode:
        raise SystemExit(f"plagindex {arguments[0]} failed: {run.stderr}")
    return run.stdout


@contextmanager
def served(index, *options):
    command = [*COMMAND, "serve", "--port", "0", "--index", index, *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as process:
        try:
            yield process.stdout.readline().strip(), Path(f"/proc/{process.pid}")
        finally:
            process.terminate()


def client_for(url, token):
    return httpx.Client(base_url=f"{url}/api/v1", headers={"Authorization": f"Bearer {token}"}, timeout=600)


def megabytes(process):
    """With its checks' processes. A page that they share counts once."""
    try:
        own = int(re.search(r"Pss:\s+(\d+)", (process / "smaps_rollup").read_text())[1]) // 1024
        children = [child for listed in process.glob("task/*/children") for child in listed.read_text().split()]
    except (OSError, TypeError):  # It has just ended.
        return 0
    return own + sum(megabytes(process.with_name(child)) for child in children)


def memory_range(process, seconds):
    """It rises and falls with each check, so single readings show no trend."""
    readings, until = [], time.monotonic() + seconds
    while time.monotonic() < until:
        readings.append(megabytes(process))
        time.sleep(0.2)
    return f"{min(readings)}-{max(readings)}"


def processor_seconds(process):
    return sum(map(int, (process / "stat").read_text().rpartition(")")[2].split()[11:15])) / 100


def look_up(client, path):
    return client.post("/lookups", files={"file": (path.name, path.read_bytes())})


def compare_lookups(index, client, process, queries):
    commands = [timed(plagindex, index, "lookup", path, "--format", "json") for path in queries]
    look_up(client, queries[0])
    before = processor_seconds(process)
    requests = [timed(look_up, client, path) for path in queries]
    used = (processor_seconds(process) - before) / len(queries)
    same = sum(
        reply.json()["pairs"] == json.loads(output)["pairs"]
        for (output, *_), (reply, *_) in zip(commands, requests, strict=True)
    )
    command, request = (statistics.median(wall for _, wall, _ in runs) for runs in (commands, requests))
    print(f"Median lookup: the command {command * 1000:.0f} ms, served {request * 1000:.1f} ms", end="")
    print(f", a ratio of {request / command:.3f}. {same} of {len(queries)} answers are equal.")
    print(f"Mean CPU time: {statistics.mean(cpu for *_, cpu in commands) * 1000:.0f} ms and {used * 1000:.1f} ms.")


def use(client, rng, queries, cases, until, outcomes):
    about = {"collection": "class"}

    def submit():
        """Each of 20 students has two attempts, so that the class stops growing, and memory should too."""
        student = rng.randrange(20)
        files = {"file": ("Main.java", queries[student].read_bytes() + b"\n// %d" % rng.randrange(2))}
        return client.post("/submissions", data=about | {"name": f"late{student}"}, files=files)

    actions = {
        "lookup": lambda: look_up(client, rng.choice(queries)),
        "submission": submit,
        "list of cases": lambda: client.get("/cases", params=about),
        "case": lambda: client.get(f"/page/cases/{rng.choice(cases)}"),
        "verdict": lambda: client.put(f"/cases/{rng.choice(cases)}/verdict", json={"verdict": "confirmed"}),
        "reviews": lambda: client.get("/reviews", params=about),
    }
    while time.monotonic() < until:
        [name] = rng.choices(list(actions), [40, 5, 5, 20, 10, 20])
        reply, seconds, _ = timed(actions[name])
        outcomes[name].append((reply.status_code, seconds))


def reindex_until(index, archive, until):
    runs, rng = 0, random.Random(0)
    while time.monotonic() < until:
        for path in rng.sample(sorted(archive.iterdir()), 30):
            path.write_bytes(path.read_bytes() + b"\n// changed")
        plagindex(index, "reindex")
        runs += 1
    return runs


def load(index, clients, process, archive, queries, seconds):
    cases = [pair["id"] for pair in clients[0].get("/cases", params={"collection": "class"}).json()["pairs"]]
    outcomes, memory, until = defaultdict(list), [], time.monotonic() + seconds
    before = processor_seconds(process)
    with ThreadPoolExecutor(len(clients) + 1) as pool:
        users = [pool.submit(use, c, random.Random(n), queries, cases, until, outcomes) for n, c in enumerate(clients)]
        reindexing = pool.submit(reindex_until, index, archive, until)
        for _ in range(6):
            memory.append(memory_range(process, seconds / 6))
        for user in users:
            user.result()
    print(f"\n{len(clients)} clients for {seconds} s, beside {reindexing.result()} runs of reindex.")
    print(
        f"The server had {(processor_seconds(process) - before) / (time.monotonic() - until + seconds):.0%} of a core."
    )
    for name, replies in sorted(outcomes.items()):
        waits, statuses = [wall for _, wall in replies], dict(Counter(status for status, _ in replies))
        print(f"  {name:14} median {statistics.median(waits):6.2f} s   longest {max(waits):6.2f} s   {statuses}")
    errors = sum(status >= 400 for replies in outcomes.values() for status, _ in replies)
    print(f"{errors} errors in {sum(map(len, outcomes.values()))} requests.")
    print(f"Least and most resident MB in each sixth: {', '.join(memory)}")
    return errors


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--files", type=int, default=20_000)
    parser.add_argument("--class-size", type=int, default=300)
    parser.add_argument("--seconds", type=int, default=60)
    parser.add_argument("--clients", type=int, default=20)
    parser.add_argument("--cluster", help="A search server's URL. The index that is made there is left.")
    options = parser.parse_args()
    paths = [path for path in sorted(options.folder.iterdir()) if path.stat().st_size > 200]
    random.Random(0).shuffle(paths)
    queries, paths = paths[:QUERIES], paths[QUERIES:][: options.files]
    size = options.class_size
    with tempfile.TemporaryDirectory() as work:
        index = f"{options.cluster}/served{uuid.uuid4().hex[:8]}" if options.cluster else f"{work}/index"
        for name, role, some in ("archive", "archive", paths[size:]), ("class", "current", paths[:size]):
            (folder := Path(work, name)).mkdir()
            for path in some:
                shutil.copyfile(path, folder / path.name)
            plagindex(index, "index", folder, "--role", role)
        print(f"{len(paths):,} files in {index}")
        names = (f"Reviewer {number}" for number in range(options.clients))
        with open_or_create(index) as catalog:
            tokens = [add_token(catalog, name, TokenRole.REVIEWER) for name in names]
        with served(index) as (url, process):
            clients = [client_for(url, token) for token in tokens]
            compare_lookups(index, clients[0], process, queries)
            if options.seconds and load(index, clients, process, Path(work, "archive"), queries, options.seconds):
                raise SystemExit(1)


if __name__ == "__main__":
    main()
