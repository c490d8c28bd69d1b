#!/usr/bin/env python3
"""Times every verb as a command, through the Python API and through a server, for docs/performance.md.

Each SOURCES is a language and folders of real source files in it: `go:/usr/local/go/src`. Distinct files from there
make a small class, a usual one and one of ten times that size, with a tenth of each planted as copies. It stops if a
verb fails or misses a copy. Needs Linux, the extra `test` and an idle machine.
"""

import argparse
import compileall
import csv
import os
import shlex
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from timing import timed
from verbs_inputs import PlantedClass, distinct_texts, planted_class
from verbs_interfaces import INTERFACES, Steps, output_of
from verbs_tables import PEER, Case, print_tables

import indexer
from indexer.languages.interface import Language
from indexer.languages.registry import CODE

LANGUAGES = {language.name: language for language in CODE}
SIZES = {"small": 0.2, "usual": 1, "large": 10}
DOLOS_NAMES = {name: name for name in ("java", "python", "c", "cpp", "javascript", "tsx", "go", "rust")}
DOLOS_NAMES |= {"csharp": "c-sharp", "typescript": "tsx"}


def sources(argument: str) -> tuple[str, list[Path]]:
    name, *paths = argument.split(":")
    if name not in LANGUAGES or not paths or not all(Path(path).is_dir() for path in paths):
        raise argparse.ArgumentTypeError(f"{argument} is not LANGUAGE:FOLDER[:FOLDER...], for {', '.join(LANGUAGES)}")
    return name, list(map(Path, paths))


@contextmanager
def dolos(planted: PlantedClass, language: Language, work: Path) -> Iterator[Steps]:
    def scan() -> bool:
        output_of(*options.dolos, DOLOS_NAMES[language.name], planted.folder, work / "pairs", folder=options.dolos_in)
        return planted.copy.name in (work / "pairs").read_text()

    yield Steps({"scan": scan} if language.name in DOLOS_NAMES else {})


def measured(name: str, language: Language, texts: list[str], size: int) -> Iterator[tuple[Case, float, float, float]]:
    """Each of an interface's verbs, with its wall seconds, its CPU seconds and the class's kilobytes."""
    with tempfile.TemporaryDirectory() as work:
        planted = planted_class(Path(work), language, texts, size)
        with INTERFACES.get(name, dolos)(planted, language, Path(work)) as steps:
            for verb, step in steps.by_title.items():
                before = steps.seconds_elsewhere()
                found, wall, processor = timed(step)
                if not found:
                    sys.exit(f"{name}: `{verb}` did not find what it should in the {language.title} class of {size}.")
                processor += steps.seconds_elsewhere() - before
                yield Case(name, verb, language.name, size), wall, processor, planted.kilobytes


def all_measured() -> Iterator[tuple[Case, float, float, float]]:
    sizes = sorted({max(2, round(SIZES[name] * options.usual)) for name in options.size or SIZES})
    interfaces = [name for name in INTERFACES if name in (options.interface or INTERFACES)]
    peers = [PEER] if options.dolos and "command" in interfaces else []
    for name, folders in options.sources:
        if name in (options.language or LANGUAGES):
            print(name, file=sys.stderr)
            texts = distinct_texts(language := LANGUAGES[name], folders)
            if "api" in interfaces:
                list(measured("api", language, texts, min(sizes[0], 10)))  # Loads the language.
            for size in sizes:
                for interface in interfaces + peers:
                    yield from measured(interface, language, texts, size)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("sources", nargs="+", type=sources, metavar="SOURCES")
    parser.add_argument("--language", action="append", choices=LANGUAGES, help="only this; repeatable")
    parser.add_argument("--size", action="append", choices=SIZES, help="only this; repeatable")
    parser.add_argument("--interface", action="append", choices=INTERFACES, help="only this; repeatable")
    parser.add_argument("--usual", type=int, default=40, help="submissions in the usual class")
    parser.add_argument("--cpu", action="store_true", help="show the CPU time of all processes, as on a busy machine")
    parser.add_argument("--csv", default=os.devnull, help="also write every measurement here")
    parser.add_argument("--dolos", type=shlex.split, help="a command that takes LANGUAGE FOLDER OUT.csv")
    parser.add_argument("--dolos-in", default=".", help="the folder to run that command in")
    options = parser.parse_args()
    if missing := set(options.language or ()) - {name for name, _ in options.sources}:
        parser.error(f"No SOURCES are given for {', '.join(sorted(missing))}.")
    compileall.compile_dir(Path(indexer.__file__).parent, quiet=1)  # As an installation would.
    seconds, kilobytes = {}, {}
    with open(options.csv, "w", newline="", buffering=1) as file:
        (rows := csv.writer(file)).writerow([*Case._fields, "wall_seconds", "cpu_seconds", "kilobytes"])
        for case, wall, processor, amount in all_measured():
            seconds[case], kilobytes[case.language, case.size] = processor if options.cpu else wall, amount
            rows.writerow([*case, f"{wall:.4f}", f"{processor:.4f}", amount])
    print_tables(seconds, kilobytes)
