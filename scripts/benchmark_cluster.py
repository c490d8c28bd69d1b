"""Times whole commands on the embedded store and on a cluster, and weighs the cluster's indices.

Usage: python scripts/benchmark_cluster.py SERVER FOLDER

FOLDER holds single Java files. 300 of them are the class and the rest its archive. Start the server with
SEARCH_SERVER_JAVA_OPTIONS="-Xms2g -Xmx2g", and run this twice: the first run warms its JVM.
"""

import sys
import tempfile
import time
from pathlib import Path

from cluster_runs import ask, copied, plagindex, throwaway

CLASS = 300


def seconds(*arguments):
    started = time.perf_counter()
    plagindex(*arguments)
    return time.perf_counter() - started


def main(server, folder):
    files = sorted(Path(folder).glob("*.java"))
    with tempfile.TemporaryDirectory() as scratch, throwaway(server) as url:
        current = copied(files[-CLASS:], Path(scratch, "current"))
        archive = copied(files[:-CLASS], Path(scratch, "archive"))

        def compare(name, *arguments, runs=1):
            embedded, cluster = (
                min(seconds(index, *arguments) for _ in range(runs)) for index in (Path(scratch, "index"), url)
            )
            print(f"{name:<34}{embedded:8.2f} s{cluster:8.2f} s{cluster / embedded:7.1f}", flush=True)
            return cluster

        print(f"{'':<34}{'embedded':>10}{'cluster':>10}{'ratio':>7}")
        indexing = compare(f"index, {len(files) - CLASS} files", "index", archive, "--role", "archive")
        compare(f"index, {CLASS} more", "index", current)
        compare(f"check, {CLASS} files", "check", "--format", "csv", runs=3)
        compare("check --method lm", "check", "--format", "csv", "--method", "lm", runs=3)
        compare("lookup", "lookup", files[0], runs=3)
        for file in sorted(current.iterdir())[::10]:
            file.write_bytes(file.read_bytes() + b"\n// revised\n")
        compare(f"reindex, {CLASS // 10} changed", "reindex")
        compare("check, with deleted documents", "check", "--format", "csv", runs=3)
        compare("lookup, with deleted documents", "lookup", files[0], runs=3)

        print(f"Indexed {(len(files) - CLASS) / indexing:.0f} files a second.")
        print(f"Source: {sum(file.stat().st_size for file in files) / len(files):.0f} bytes a file.")
        ask("POST", f"{url}.*/_flush")
        for part in ("records", "search"):
            size = ask("GET", f"{url}.{part}/_stats/store")["_all"]["primaries"]["store"]["size_in_bytes"]
            print(f"{part.capitalize()}: {size / len(files):.0f} bytes a file.")


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) == 3 else __doc__)
