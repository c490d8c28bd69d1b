#!/usr/bin/env python3
"""Times plagindex and its peers as whole processes, side by side, for docs/performance.md.

DATA holds the unpacked folders `labelled`, `scale` and `text`. WORK keeps the generated inputs between runs.
Peers that are on PATH take part: compare50, copydetect, sim_java, dolos and jplag. Needs Linux and an idle machine.
"""

import argparse
import compileall
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from speed_inputs import archive, made, texts, unusual

import indexer

US = [sys.executable, "-m", "indexer"]
PARSE_ONLY = """
import sys, pathlib, tree_sitter, tree_sitter_java
parser = tree_sitter.Parser(tree_sitter.Language(tree_sitter_java.language()))
for path in pathlib.Path(sys.argv[1]).iterdir():
    parser.parse(path.read_bytes())
"""
# Its check for a newer release needs the network.
COMPARE50 = "import compare50.__main__ as m; m.check_version = lambda *a, **k: None; m.main()"


class Cost(NamedTuple):
    seconds: float
    megabytes: float

    def __str__(self):
        return f"{self.seconds:7.2f} s {self.megabytes:6.0f} MB"


def memory_of(process):
    """Proportional set size of the process and its children, so that pages they share count once."""
    with suppress(OSError, IndexError):
        own = int(Path(f"/proc/{process}/smaps_rollup").read_text().split("Pss:")[1].split()[0]) / 1024
        tasks = Path(f"/proc/{process}/task").glob("*/children")
        return own + sum(memory_of(child) for task in tasks for child in task.read_text().split())
    return 0


def cost(*command, runs=1, folder=None):
    """The quickest of several runs, each in an empty folder unless one is given."""
    costs = []
    for _ in range(runs):
        with tempfile.TemporaryDirectory() as scratch, tempfile.TemporaryFile() as errors:
            peak, done, start = [0], threading.Event(), time.perf_counter()
            process = subprocess.Popen(
                list(map(str, command)), cwd=folder or scratch, stdout=subprocess.DEVNULL, stderr=errors
            )

            def watch(process=process, peak=peak, done=done, start=start):
                while not done.wait(min(0.02 + (time.perf_counter() - start) / 20, 0.3)):
                    peak.append(memory_of(process.pid))

            threading.Thread(target=watch).start()
            status = process.wait()
            costs.append(Cost(time.perf_counter() - start, max(peak)))
            done.set()
            if status:
                errors.seek(0)
                sys.exit(f"{command[:5]} failed: {errors.read()[-1500:].decode()}")
    return min(costs)


def row(title, measured, baseline=None, wording="times the line above"):
    ratio = f"  {measured.seconds / baseline.seconds:6.2f} {wording}" if baseline else ""
    print(f"{title:44}{measured}{ratio}", flush=True)
    return measured


def peer_commands(folder):
    files = sorted(folder.iterdir())
    commands = {
        "copydetect": ["copydetect", "-a", "-t", folder, "-e", "java", "-O", "out.html"],
        "sim_java": ["sim_java", "-p", "-T", "-R", folder],
        "dolos": ["dolos", "run", "-l", "java", "-f", "csv", "-o", "out", *files],
        "jplag": ["jplag", "-M", "RUN", "--cluster-skip", "-r", "out", folder],
    }
    if script := shutil.which("compare50"):
        commands["compare50"] = [Path(script).with_name("python"), "-c", COMPARE50, *files, "-o", "out"]
    return {name: command for name, command in commands.items() if shutil.which(name)}


def scans(places):
    for folder, runs, peers in (
        (places.course, 5, ["compare50", "copydetect", "dolos", "jplag", "sim_java"]),
        (places.task, 3, ["compare50", "jplag", "sim_java"]),
        (places.contest, 1, ["sim_java"]),
    ):
        ours = row(f"scan, {len(list(folder.iterdir())):,} files", cost(*US, "scan", folder, runs=runs))
        row("  parsing alone, on one core", cost(sys.executable, "-c", PARSE_ONLY, folder), ours, "times ours")
        for name, command in peer_commands(folder).items():
            if name in peers:
                row(f"  {name}", cost(*command), ours, "times ours")


def projects(places):
    [folder] = unusual(places.work, places.contest, places.course)["300 projects of 40 files"]
    ours = row("scan, 300 projects of 40 files", cost(*US, "scan", folder))
    if places.earlier:
        row("  the earlier version", cost(places.earlier, "scan", folder), ours, "times ours")


def indexes(places):
    folders = {
        size: made(places.work / f"files-{size}", archive(places.contest, places.jdk, size)) for size in places.sizes
    }
    class_files = ((f"s{number}.java", text) for number, text in enumerate(texts(places.task)[:300]))
    checked = made(places.work / "class", class_files)
    query = checked / "s1.java"
    indexed = looked_up = None
    imports = row(
        "importing numpy, typer and rich.table", cost(sys.executable, "-c", "import numpy, typer, rich.table", runs=9)
    )
    for size, folder in folders.items():
        shutil.rmtree(index := places.work / f"index-{size}", ignore_errors=True)
        indexed = row(
            f"index, {size:,} files",
            cost(*US, "index", folder, "--role", "archive", "--index", index),
            indexed,
            "times the last size",
        )
        stored, source = (sum(path.stat().st_size for path in top.rglob("*")) for top in (index, folder))
        print(f"  {source / 1e6:,.0f} MB of source; the index is {stored / source:.2f} times that")
        row("  reindex, nothing changed", cost(*US, "reindex", "--index", index), indexed, "times indexing")
        lookup = row("  lookup", cost(*US, "lookup", query, "--index", index, runs=9), imports, "times the imports")
        looked_up = looked_up or lookup
        print(f"  that is {lookup.seconds / looked_up.seconds:.2f} times a lookup in the smallest index")
        cost(*US, "index", checked, "--index", index)
        alone = row("  scan of a class of 300", cost(*US, "scan", checked, runs=5))
        row(
            "  check of that class, nothing changed",
            cost(*US, "check", "--index", index, runs=3),
            alone,
            "times the scan",
        )


def the_rest(places):
    shutil.rmtree(index := places.work / "index-course", ignore_errors=True)
    first, second = sorted(places.course.iterdir())[:2]
    answers = next(places.data.glob("text/clough-stevenson/corpus-*/"))
    for title, arguments in {
        "--help": ["--help"],
        "index, 259 files": ["index", places.course, "--index", index],
        "status": ["status", "--index", index],
        "check": ["check", "--index", index],
        "reindex --rebuild": ["reindex", "--rebuild", "--index", index],
        "migrate": ["migrate", "--from", index, "--to", "copy"],
        "explain": ["explain", first, "--index", index],
        "remove, one submission": ["remove", f"{places.course.name}/{first.name}", "--yes", "--index", index],
        "compare": ["compare", first, second],
        "scan --report, 259 files": ["scan", places.course, "--report", "report.html"],
        "scan --all --format csv, 3,238 files": ["scan", places.task, "--all", "--format", "csv"],
        "scan --method lm, 3,238 files": ["scan", places.task, "--method", "lm"],
        "scan --prose, 100 answers": ["scan", answers, "--prose"],
        **{
            f"scan, {title}": ["scan", *rest]
            for title, rest in unusual(places.work, places.contest, places.course).items()
        },
    }.items():
        row(title, cost(*US, *arguments))
    row("indexer.scan, 3,238 files", cost(sys.executable, "-c", f"import indexer; indexer.scan({str(places.task)!r})"))


PARTS = {part.__name__: part for part in (scans, projects, indexes, the_rest)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=lambda path: Path(path).resolve())
    parser.add_argument("work", type=lambda path: Path(path).resolve())
    parser.add_argument("--part", action="append", choices=PARTS)
    parser.add_argument("--sizes", type=int, nargs="+", default=[2_000, 20_000, 200_000], help="of the indexes")
    parser.add_argument("--jdk", default="/usr/lib/jvm/openjdk-17/lib/src.zip", help="Debian's openjdk-17-source")
    parser.add_argument("--earlier", help="the `plagindex` command of an earlier version, to time beside this one")
    places = parser.parse_args()
    places.course = places.data / "labelled/soco-course/cohorts/all"
    places.task = places.data / "labelled/soco-contest/cohorts/A1"
    places.contest = places.data / "scale/contest-20k"
    compileall.compile_dir(Path(indexer.__file__).parent, quiet=1)  # As an installation would.
    for name in places.part or PARTS:
        print(f"\n{name}", flush=True)
        PARTS[name](places)
