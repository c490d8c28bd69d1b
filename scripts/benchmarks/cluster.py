"""Times whole commands on the embedded store and on a cluster, and weighs the cluster's indices.

Usage: python scripts/benchmarks/cluster.py SERVER FOLDER

FOLDER holds single Java files. 300 of them are the class and the rest its archive. Start the server with
SEARCH_SERVER_JAVA_OPTIONS="-Xms2g -Xmx2g", and run this twice: the first run warms its JVM.
"""

import sys
import tempfile
from pathlib import Path

from cluster_runs import ask, copied, plagindex, throwaway
from timing import timed

CLASS = 300


def server_seconds(server):
    nodes = ask("GET", f"{server}/_nodes/stats/process")["nodes"].values()
    return sum(node["process"]["cpu"]["total_in_millis"] for node in nodes) / 1000


def seconds(server, index, *arguments):
    """Wall and CPU time. On a cluster, the server's CPU time counts too."""
    before = server_seconds(server)
    _, wall, own = timed(plagindex, index, *arguments)
    return wall, own + (0 if isinstance(index, Path) else server_seconds(server) - before)


def main(server, folder):
    files = sorted(Path(folder).glob("*.java"))
    with tempfile.TemporaryDirectory() as scratch, throwaway(server) as url:
        current = copied(files[-CLASS:], Path(scratch, "current"))
        archive = copied(files[:-CLASS], Path(scratch, "archive"))

        def compare(name, *arguments, runs=1):
            embedded, cluster = (
                min(seconds(server, index, *arguments) for _ in range(runs)) for index in (Path(scratch, "index"), url)
            )
            columns = (
                f"{one:8.2f} s{other:8.2f} s{other / one:7.1f}" for one, other in zip(embedded, cluster, strict=True)
            )
            print(f"{name:<34}{''.join(columns)}", flush=True)
            return cluster[0]

        print(f"{'':<34}{'embedded':>10}{'cluster':>10}{'ratio':>7}{'CPU':>10}{'CPU':>10}{'ratio':>7}")
        indexing = compare(f"index, {len(files) - CLASS} files", "index", archive, "--role", "archive")
        compare(f"index, {CLASS} more", "index", current)
        compare(f"check, {CLASS} files", "check", "--format", "csv")  # A second run would only remember the first.
        compare("check --method lm", "check", "--format", "csv", "--method", "lm", runs=3)
        compare("lookup", "lookup", files[0], runs=3)
        for file in sorted(current.iterdir())[::10]:
            file.write_bytes(file.read_bytes() + b"\n// revised\n")
        compare(f"reindex, {CLASS // 10} changed", "reindex")
        compare("check, with deleted documents", "check", "--format", "csv")
        compare("lookup, with deleted documents", "lookup", files[0], runs=3)

        print(f"Indexed {(len(files) - CLASS) / indexing:.0f} files a second.")
        print(f"Source: {sum(file.stat().st_size for file in files) / len(files):.0f} bytes a file.")
        ask("POST", f"{url}.*/_flush")
        for part in ("records", "search"):
            size = ask("GET", f"{url}.{part}/_stats/store")["_all"]["primaries"]["store"]["size_in_bytes"]
            print(f"{part.capitalize()}: {size / len(files):.0f} bytes a file.")


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) == 3 else __doc__)
