"""Times `index`, `reindex` and the engine's answers on a folder of Java files, and weighs the index.

Usage: python scripts/benchmarks/index.py FOLDER [COPIES] [INDEX]

FOLDER is copied COPIES times (default 1) into one class. Each copy after the first has other literals, so it is
synthetic. INDEX is a new folder or cluster URL. Every step runs in its own process; start-up is not counted.
"""

import multiprocessing
import re
import resource
import sys
import tempfile
from pathlib import Path

import numpy as np
from timing import timed

from indexer import index, reindex
from indexer.catalog import source_updater  # noqa: F401  Imported before the clock starts.
from indexer.catalog.reading import open_corpus
from indexer.model import Content, digests_of
from indexer.retrieval.engine import Query


def measured(name, step, *arguments, **options):
    def measure():
        _, wall, cpu = timed(step, *arguments, **options)
        megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
        print(f"{name:<26}{wall:8.2f} s {cpu:8.2f} s CPU {megabytes:6.0f} MB")

    process = multiprocessing.get_context("fork").Process(target=measure)
    process.start()
    process.join()
    if process.exitcode:
        sys.exit(f"{name} failed")


def ask(location, keys):
    """What a check asks of the engine: count all terms, query with the 100 rarest shared ones, fetch the hits."""
    with open_corpus(location) as corpus:
        analyses = corpus.analyses(keys).values()
        terms = np.unique(np.concatenate([analysis.terms for analysis in analyses]))
        counts = corpus.engine.count(terms)
        queries = []
        for analysis in analyses:
            held = counts[np.searchsorted(terms, analysis.terms)]
            rarest = np.sort(np.argsort(np.where(held > 1, held, held.max() + 1))[:100])
            queries.append(Query(analysis.terms[rarest], np.ceil(1000 / np.log2(1 + held[rarest])).astype(np.int64)))
        hits = corpus.engine.search(queries, 10)
        corpus.analyses(digests_of(corpus.holders({hit.digest for some in hits for hit in some})))


def ask_about(location, files):
    digests = [Content.of(path.read_text(errors="replace"), "java").digest for path in files]
    measured("  engine, 1 file", ask, location, digests[:1])
    measured("  engine, 300 files", ask, location, digests)


def main(folder, copies="1", location=None):
    with tempfile.TemporaryDirectory() as scratch:
        source, location = Path(scratch, "class"), location or Path(scratch, "index")
        source.mkdir()
        size = files = 0
        for path in sorted(Path(folder).glob("*.java")):
            code = path.read_bytes()
            for copy in range(int(copies)):
                varied = re.sub(rb"\b[1-9]\d*\b", rb"\g<0>%d" % copy, code) + b"// %d\n" % copy if copy else code
                size += (source / f"{copy}-{path.name}").write_bytes(varied)
                files += 1
        print(f"{files:,} files, {size / 1e6:.0f} MB", flush=True)
        measured("index", index, source, index=location)
        if Path(location).is_dir():
            stored = sum(path.stat().st_size for path in Path(location).rglob("*") if path.is_file())
            print(f"  size: {stored / 1e6:.0f} MB, {stored / size:.2f} times the source", flush=True)
        sample = sorted(source.glob("0-*"))[1::60][:300]
        ask_about(location, sample)
        measured("reindex, nothing changed", reindex, index=location)
        for name in sorted(path.name for path in source.iterdir())[::100]:
            with (source / name).open("a") as file:
                file.write("\nclass Added { int one() { return 1; } }\n")
        measured("reindex, 1% changed", reindex, index=location)
        ask_about(location, sample)
        measured("reindex --rebuild", reindex, index=location, rebuild=True)


if __name__ == "__main__":
    main(*sys.argv[1:]) if len(sys.argv) > 1 else sys.exit(__doc__)
