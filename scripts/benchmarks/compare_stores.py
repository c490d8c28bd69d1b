"""Measures how far the embedded store, a 1-shard index and a 3-shard index agree on flagged pairs and their scores.

Usage: python scripts/benchmarks/compare_stores.py SERVER FOLDER...

Each FOLDER holds one class of single files. Classmates are ranked in memory, so the stores' own engines are tried by
checking a third of it against the rest as an archive, by lookups, and again once the index holds deleted documents.
Fails if any line agrees on less than 99%.
"""

import sys
import tempfile
from pathlib import Path

from cluster_runs import copied, plagindex, throwaway

import indexer


def flagged(*results):
    return {(pair.a, pair.b): pair.score for result in results for pair in result.pairs if pair.flagged}


def answers(index, folder, scratch, **settings):
    files = sorted(folder.iterdir())
    current = copied(files[::3], scratch / "current")
    archive = copied(sorted(set(files) - set(files[::3])), scratch / "archive")
    found = {}

    def ask(what, question):
        for method in ("evidence", "lm"):
            found[what, method] = question(index=index, method=method)

    plagindex(index, "index", current, **settings)
    plagindex(index, "index", archive, "--role", "archive")
    ask("check against an archive", lambda **options: flagged(indexer.check(**options)))
    # Half are files that some check has flagged, or few lookups would flag anything.
    accused = sorted({name.split("/")[-1] for pair in found["check against an archive", "evidence"] for name in pair})
    names = sorted({*accused[:20], *(file.name for file in files[1::7][:20])})
    ask("lookups", lambda **options: flagged(*(indexer.lookup(str(folder / name), **options) for name in names)))
    for file in sorted(archive.iterdir())[::20]:
        file.unlink()
    plagindex(index, "reindex", "--prune")
    ask("check after deletions", lambda **options: flagged(indexer.check(**options)))
    plagindex(index, "index", folder, "--collection", "whole")
    ask("check as one class", lambda **options: flagged(indexer.check(["whole"], **options)))
    return found


def main(server, *folders):
    worst = 1.0
    for folder in map(Path, folders):
        with tempfile.TemporaryDirectory() as scratch:
            expected = answers(Path(scratch, "index"), folder, Path(scratch))
        for shards in "13":
            with tempfile.TemporaryDirectory() as scratch, throwaway(server) as url:
                found = answers(url, folder, Path(scratch), PLAGINDEX_SHARDS=shards)
            for (what, method), pairs in expected.items():
                theirs = found[what, method]
                either = pairs.keys() | theirs.keys()
                same = sum(pairs.get(pair) == theirs.get(pair) for pair in either)
                worst = min(worst, same / len(either)) if either else worst
                print(f"{folder.name}, {shards} shards, {what}, {method}: {same} of {len(either)}", flush=True)
    print(f"The lowest share of pairs that both flag, with the same score: {worst:.2%}")
    return worst < 0.99


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) > 2 else __doc__)
