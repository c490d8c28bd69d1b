"""Classes for the benchmark of verbs: real source files, one for each submission, with copies planted among them."""

import random
import re
import shutil
from pathlib import Path
from typing import NamedTuple

from speed_inputs import made

from indexer.languages.interface import Language

SMALLEST_BYTES, LARGEST_BYTES = 1_000, 12_000
"""About the range of a one-file exercise. It keeps the languages' classes near each other in size."""
SUBMISSIONS_A_COPY = 10


class PlantedClass(NamedTuple):
    folder: Path
    """Its zip lies beside it."""
    original: Path
    copy: Path
    """Of `original`. The two are the same in each size of a language's class."""
    query: Path
    """Another copy of `original`, which lies outside the class."""
    size: int
    kilobytes: float


def distinct_texts(language: Language, folders: list[Path]) -> list[str]:
    """Shuffled. Every verb has to find the first one's copy, so that one has more brackets than most."""
    paths = (path for folder in folders for path in folder.rglob("*") if path.suffix in language.endings)
    fitting = (path for path in paths if path.is_file() and SMALLEST_BYTES <= path.stat().st_size <= LARGEST_BYTES)
    texts = sorted({path.read_text("utf-8", "replace") for path in fitting})
    random.Random(0).shuffle(texts)
    first = sorted(texts, key=lambda text: text.count("("))[len(texts) * 3 // 4 :][:1]
    return first + [text for text in texts if text not in first]


def thinned(text: str, every: int) -> str:
    """Without some of the lines that stand alone, so that it is a close copy in any language, yet no duplicate."""
    lines = text.split("\n")
    indents = [len(line) - len(line.lstrip()) for line in lines]

    def stands_alone(at: int) -> bool:
        is_closed = all(lines[at].count(left) == lines[at].count(right) for left, right in ("()", "[]", "{}", "<>"))
        has_no_long_quote = not re.search(r"/\*|\*/|\"\"\"|'''|`", lines[at])
        return is_closed and has_no_long_quote and indents[at - 1] == indents[at] == indents[at + 1]

    dropped = set([at for at in range(1, len(lines) - 1) if "(" in lines[at] and stands_alone(at)][every // 2 :: every])
    return "\n".join(line for at, line in enumerate(lines) if at not in dropped) + "\n" * every


def planted_class(work: Path, language: Language, texts: list[str], size: int) -> PlantedClass:
    """Every tenth submission, from the second on, is a copy of the one before it."""
    copies = range(1, size, SUBMISSIONS_A_COPY)
    if len(texts) < (needed := size - len(copies)):
        sizes = f"{SMALLEST_BYTES:,} to {LARGEST_BYTES:,} bytes"
        raise SystemExit(f"A class of {size} needs {needed} {language.title} files of {sizes}. There are {len(texts)}.")
    submissions = texts[:needed]
    for at in copies:
        submissions.insert(at, thinned(submissions[at - 1], 5))
    ending = language.endings[0]
    folder = made(work / "class", ((f"student{number}{ending}", text) for number, text in enumerate(submissions)))
    query = made(work / "outside", [(f"query{ending}", thinned(texts[0], 7))]) / f"query{ending}"
    shutil.make_archive(str(folder), "zip", folder)
    kilobytes = sum(path.stat().st_size for path in folder.iterdir()) / 1000
    return PlantedClass(folder, folder / f"student0{ending}", folder / f"student1{ending}", query, size, kilobytes)
