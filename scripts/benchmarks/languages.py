#!/usr/bin/env python3
"""Times `plagindex scan` and Dolos on the same classes, as whole processes, for docs/performance.md.

Each CLASS is Dolos's name for a language, a folder with one submission in each child and, if there is any, a folder
of starter code: `python:course/hw3:starter/hw3`. Needs Linux and an idle machine.
"""

import argparse
import compileall
import shlex
from pathlib import Path

from speed import US, cost

import indexer

EXAMPLE = Path(__file__).resolve().parents[2] / "examples/course"
COLUMNS = "Language", "Class", "Submissions", "plagindex", "Dolos", "Times as fast", "Times less memory", "Over example"


def table_row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def shown(measured):
    return f"{measured.seconds:.2f} s, {measured.megabytes:,.0f} MB"


def compare(language, folder, starter, example, options):
    template = ["--template", starter] if starter else []
    ours = cost(*US, "scan", folder, *template, runs=options.runs)
    theirs = cost(*options.dolos, language, folder, "/dev/null", *template, folder=options.dolos_in)
    ratios = theirs.seconds / ours.seconds, theirs.megabytes / ours.megabytes, ours.seconds / example.seconds
    size = len(list(folder.iterdir()))
    table_row(language, folder.name, size, shown(ours), shown(theirs), *(f"{ratio:.1f}" for ratio in ratios))


def described_class(argument):
    language, *paths = argument.split(":")
    folders = [Path(path).resolve() for path in paths]
    if len(folders) not in (1, 2) or not all(folder.is_dir() for folder in folders):
        raise argparse.ArgumentTypeError(f"{argument} is not LANGUAGE:FOLDER or LANGUAGE:FOLDER:STARTER")
    return language, folders[0], folders[1] if folders[1:] else None


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("classes", nargs="+", type=described_class, metavar="CLASS")
    parser.add_argument(
        "--dolos", type=shlex.split, required=True, help="a command that takes LANGUAGE FOLDER OUT.csv [--template DIR]"
    )
    parser.add_argument("--dolos-in", default=".", help="the folder to run that command in")
    parser.add_argument("--runs", type=int, default=3, help="of each scan, of which the quickest counts")
    options = parser.parse_args()
    compileall.compile_dir(Path(indexer.__file__).parent, quiet=1)  # As an installation would.
    example = cost(*US, "scan", EXAMPLE, runs=2 * options.runs)
    print(f"A scan of the example course takes {shown(example)}.\n")
    table_row(*COLUMNS)
    table_row(*["---"] * len(COLUMNS))
    for described in options.classes:
        compare(*described, example, options)
