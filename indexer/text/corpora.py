"""Labelled pairs of sentences, from the public sets that `text train` looks for."""

import csv
import io
import random
import re
import zlib
from dataclasses import dataclass
from pathlib import Path

from indexer.errors import InputError
from indexer.text.files import read_text
from indexer.text.languages import ENGLISH, INDONESIAN
from indexer.text.split_text import SplitText
from indexer.text.vectors import nearest, presence_matrices

PUD_FILE = "id_pud-ud-test.conllu"


@dataclass(frozen=True, slots=True)
class SentencePair:
    """Each side is its content words' stems."""

    a: list[str]
    b: list[str]
    copied: bool


def stems_of(sentence: str, language: str) -> list[str]:
    document = SplitText(sentence, language)
    return document.content_stems(range(len(document)))


def paraphrases(folder: Path, *, held_out: bool) -> list[SentencePair]:
    """The PAN 2010 sentence pairs of Madnani, Tetreault and Chodorow, in their own split."""
    part = "pan-test" if held_out else "pan-train"
    first, second, labels = (
        read_text(folder / f"{part}{ending}").rstrip("\n").split("\n") for ending in ("_s1.txt", "_s2.txt", ".labels")
    )
    if not len(first) == len(second) == len(labels):
        raise InputError(f"The three {part} files in {folder} differ in length. Each needs one line for each pair.")
    return [
        SentencePair(stems_of(b, ENGLISH), stems_of(a, ENGLISH), label.strip() == "1")
        for a, b, label in zip(first, second, labels, strict=True)
    ]


def pud_translations(folder: Path, *, held_out: bool) -> list[tuple[str, str]]:
    """Indonesian and English from UD Indonesian PUD. A third of its articles are held out."""
    treebank = read_text(folder / PUD_FILE).replace("\r\n", "\n")
    found = re.findall(r"# sent_id = (.{6}).*\n(?:#.*\n)*?# text = (.*)\n# text_en = (.*)", treebank)
    return [(a, b) for article, a, b in found if (zlib.crc32(article.encode()) % 3 == 0) == held_out]


def nusax_translations(folder: Path, *, held_out: bool) -> list[tuple[str, str]]:
    """Indonesian and English from NusaX-MT, in its own split."""
    translations = []
    for name in ["test.csv"] if held_out else ["train.csv", "valid.csv"]:
        rows = csv.DictReader(io.StringIO(read_text(folder / name), newline=""))
        if not {INDONESIAN, ENGLISH} <= set(rows.fieldnames or ()):
            raise InputError(f"{folder / name} needs the columns `{INDONESIAN}` and `{ENGLISH}`.")
        translations += [(row[INDONESIAN], row[ENGLISH]) for row in rows]
    return translations


def with_mismatches(translations: list[tuple[str, str]], seed: int) -> list[SentencePair]:
    """Each translation and one wrong one: by turns the sentence most like the right one, and a random one."""
    chance = random.Random(seed)
    indonesian = [stems_of(a, INDONESIAN) for a, _ in translations]
    english = [stems_of(b, ENGLISH) for _, b in translations]
    neighbours = nearest(*presence_matrices(english, english), most=2, least=1)
    most_alike = {near.a: near.b for near in neighbours if english[near.a] != english[near.b]}
    pairs = []
    for number, (a, b) in enumerate(zip(indonesian, english, strict=True)):
        other = (number + chance.randrange(1, max(len(english), 2))) % len(english)
        wrong = most_alike.get(number, other) if number % 2 else other
        pairs += [SentencePair(a, b, True), SentencePair(a, english[wrong], False)]
    return pairs
