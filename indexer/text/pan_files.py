"""PAN's text-alignment files: the list of pairs, the documents, and passages as XML."""

import re
import xml.etree.ElementTree as ET
import zlib
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from indexer.errors import InputError
from indexer.text.files import read_text
from indexer.text.kinds import Passage, Reuse
from indexer.text.passages import WordMatch
from indexer.text.split_text import SplitText, require_size


@dataclass(frozen=True, slots=True)
class PanPair:
    suspicious: Path
    source: Path

    @property
    def xml_name(self) -> str:
        return f"{self.suspicious.stem}-{self.source.stem}.xml"


def read_split(path: Path) -> SplitText:
    text = read_text(path)
    require_size(str(path), len(text))
    return SplitText(text)


def read_pairs(listing: Path, sources: Path, suspicious: Path) -> list[PanPair]:
    pairs: dict[str, PanPair] = {}
    for number, line in enumerate(read_text(listing).splitlines(), 1):
        if not (names := line.split()):
            continue
        place = f"{listing}, line {number}"
        if len(names) != 2:
            raise InputError(f"{place}: expected two file names, the suspicious document's and then the source's.")
        pair = PanPair(suspicious / names[0], sources / names[1])
        for path in (pair.suspicious, pair.source):
            if not path.is_file():
                raise InputError(
                    f"{place}: there is no file {path}. The arguments are PAIRS SRC SUSP OUT, in that order."
                )
        if pairs.setdefault(pair.xml_name, pair) != pair:
            raise InputError(f"{place}: an earlier pair is also written to {pair.xml_name}. Rename one of the files.")
    if not pairs:
        raise InputError(f"{listing} lists no pairs. Each line names a suspicious document and a source.")
    return list(pairs.values())


def detections_xml(pair: PanPair, passages: Iterable[Passage]) -> bytes:
    root = ET.Element("document", reference=pair.suspicious.name)
    for passage in passages:
        attributes = {
            "name": "detected-plagiarism",
            "this_offset": str(passage.suspicious.start),
            "this_length": str(len(passage.suspicious)),
            "source_reference": pair.source.name,
            "source_offset": str(passage.source.start),
            "source_length": str(len(passage.source)),
        }
        ET.SubElement(root, "feature", attributes)
    ET.indent(root)
    xml: bytes = ET.tostring(root, encoding="utf-8", xml_declaration=True)
    return xml + b"\n"


@dataclass(frozen=True, slots=True)
class Example:
    """A pair of documents with its true cases."""

    a: SplitText
    b: SplitText
    cases: list[WordMatch]


def is_held_out(pair: PanPair) -> bool:
    """A third of the sources are never trained on. They go by content, as a corpus has some under several names."""
    return zlib.crc32(read_text(pair.source).encode()) % 3 == 0


def labelled_pairs(corpus: Path) -> dict[PanPair, Path]:
    """Each pair of a PAN corpus with its truth file."""
    truths = {path.name: path for path in sorted(corpus.glob("[0-9]*/*.xml"))}
    pairs = read_pairs(corpus / "pairs", corpus / "src", corpus / "susp")
    if missing := [pair.xml_name for pair in pairs if pair.xml_name not in truths]:
        raise InputError(
            f"No numbered folder in {corpus} has the truth file {missing[0]}. Training needs one for every pair."
        )
    return {pair: truths[pair.xml_name] for pair in pairs}


def training_examples(corpus: Path) -> list[Example]:
    pairs = sorted(labelled_pairs(corpus).items(), key=lambda labelled: labelled[0].suspicious)
    examples = [example_of(pair, truth) for pair, truth in pairs if not is_held_out(pair)]
    if not any(example.cases for example in examples):
        raise InputError(f"{corpus} is too small: no case is left once a third of its sources are held out. Add pairs.")
    return examples


def example_of(pair: PanPair, truth: Path) -> Example:
    a, b = read_split(pair.suspicious), read_split(pair.source)
    try:
        cases = [
            WordMatch(
                _words_at(a, int(case.attrib["this_offset"]), int(case.attrib["this_length"])),
                _words_at(b, int(case.attrib["source_offset"]), int(case.attrib["source_length"])),
                reuse=Reuse.SUMMARY if case.get("obfuscation") == "summary" else Reuse.REWORDING,
            )
            for case in ET.parse(truth).iterfind("feature[@name='plagiarism']")
        ]
    except (ET.ParseError, KeyError, ValueError) as error:
        raise InputError(
            f"{truth} is not a PAN truth file ({error}). Repair it or take its pair off the list."
        ) from error
    return Example(a, b, [case for case in cases if case.a and case.b])


def holds_truth(path: Path) -> bool:
    return path.is_file() and bool(re.search(rb'name="(?!detected-plagiarism)', path.read_bytes()))


def _words_at(document: SplitText, offset: int, length: int) -> range:
    return range(*np.searchsorted(document.starts, (offset, offset + length)).tolist())
