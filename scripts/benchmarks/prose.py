#!/usr/bin/env python3
"""Measures the prose detectors on data that no model was fitted to. The figures go in docs/prose.md."""

import argparse
import csv
import json
import math
import statistics
import tempfile
import xml.etree.ElementTree as ET
from collections import defaultdict
from collections.abc import Sequence
from itertools import combinations
from pathlib import Path

import nltk
import numpy as np
from timing import timed

from indexer import text
from indexer.analysis.words import words
from indexer.text import corpora
from indexer.text.kinds import WORD_PAIR_DETECTORS
from indexer.text.pan_files import is_held_out, labelled_pairs
from indexer.text.passages import overlap
from indexer.text.tfidf import THRESHOLD, tfidf_vectors
from indexer.text.weights import load_weights
from indexer.text.wordpairs.detector import ENGLISH_MODEL, TRANSLATION_MODEL, PairClassifier

Case = tuple[range, ...]


def cases_in(path: Path, name: str) -> list[Case]:
    def place(case: ET.Element, side: str) -> range:
        start = int(case.attrib[f"{side}_offset"])
        return range(start, start + int(case.attrib[f"{side}_length"]))

    return [(place(c, "this"), place(c, "source")) for c in ET.parse(path).iterfind(f"feature[@name='{name}']")]


def covered(case: Case, others: list[Case]) -> tuple[float, int]:
    """The share of the case's characters that the others cover, and how many of them do."""
    hits = [other for other in others if min(map(overlap, case, other)) > 0]
    characters = sum(len(set(place) & set().union(*(hit[side] for hit in hits))) for side, place in enumerate(case))
    return characters / sum(map(len, case)), len(hits)


def plagdet(answers: list[tuple[list[Case], list[Case]]]) -> tuple[float, float, float, float]:
    """Precision, recall, granularity and plagdet (Potthast and others, 2010) of each pair's true and found cases."""
    recalls = [covered(case, found) for truth, found in answers for case in truth]
    precision = statistics.fmean([covered(case, truth)[0] for truth, found in answers for case in found] or [0])
    recall = statistics.fmean(share for share, _ in recalls)
    granularity = statistics.fmean([pieces for _, pieces in recalls if pieces] or [1])
    return precision, recall, granularity, statistics.harmonic_mean((precision, recall)) / math.log2(1 + granularity)


def alignment(data: Path, detectors: Sequence[str], models: Path | None) -> None:
    corpus = data / "pan13-train"
    held_out = {pair: truth for pair, truth in labelled_pairs(corpus).items() if is_held_out(pair)}
    print(f"PAN 2013, {len(held_out)} held-out pairs: precision, recall, granularity, plagdet")
    for detector in detectors:
        with tempfile.TemporaryDirectory() as scratch:
            listing, out = Path(scratch, "pairs"), Path(scratch, "out")
            listing.write_text("".join(f"{pair.suspicious.name} {pair.source.name}\n" for pair in held_out))
            print(f"{detector}: {run_pan(listing, corpus, out, detector, models)}")
            by_kind = defaultdict(list)
            for pair, truth in held_out.items():
                answer = cases_in(truth, "plagiarism"), cases_in(out / pair.xml_name, "detected-plagiarism")
                by_kind[truth.parent.name].append(answer)
                by_kind["all"].append(answer)
        for kind, answers in sorted(by_kind.items()):
            if cases := sum(len(truth) for truth, _ in answers):
                print(f"  {kind:28}", *(f"{figure:.3f}" for figure in plagdet(answers)), f"({cases} cases)")
            else:
                print(f"  {kind:28} {sum(len(found) for _, found in answers)} detections in {len(answers)} pairs")


def run_pan(listing: Path, corpus: Path, out: Path, detector: str, models: Path | None) -> str:
    run, wall, cpu = timed(text.pan, listing, corpus / "src", corpus / "susp", out, detector=detector, models=models)
    return f"{run.pairs} pairs in {wall:.0f} s, {cpu:.0f} s of CPU"


def speed(data: Path, detectors: Sequence[str], models: Path | None) -> None:
    corpus = data / "pan13-train"
    with tempfile.TemporaryDirectory() as out:
        print("PAN 2013, default:", run_pan(corpus / "pairs", corpus, Path(out), "default", models))


def sentences(data: Path, detectors: Sequence[str], models: Path | None) -> None:
    pud = corpora.pud_translations(data / "pud-indonesian-english", held_out=True)
    nusax = corpora.nusax_translations(data / "nusax-mt", held_out=True)
    for title, model, pairs in (
        ("PAN 2010 sentences", ENGLISH_MODEL, corpora.paraphrases(data / "pan10-sentence-pairs", held_out=True)),
        ("PUD, Indonesian-English", TRANSLATION_MODEL, corpora.with_mismatches(pud, seed=0)),
        ("NusaX, Indonesian-English", TRANSLATION_MODEL, corpora.with_mismatches(nusax, seed=0)),
    ):
        for kind in WORD_PAIR_DETECTORS:
            classifier = PairClassifier(kind, load_weights(models, model))
            margins = classifier.margins([pair.a for pair in pairs], [pair.b for pair in pairs])
            report(f"{title}, {kind}", (margins > 0).tolist(), [pair.copied for pair in pairs])
    rows = list(map(json.loads, (data / "parsinlu-paraphrase/test.jsonl").read_text("utf-8").splitlines()))
    vectors = tfidf_vectors([[word.form for word in words(row[side])] for row in rows for side in ("q1", "q2")])
    cosines = np.ravel(vectors[::2].multiply(vectors[1::2]).sum(axis=1))
    report("ParsiNLU, Persian, tfidf", (cosines >= THRESHOLD).tolist(), [row["label"] == "1" for row in rows])


def report(title: str, said: list[bool], truth: list[bool]) -> None:
    found, true = np.array(said), np.array(truth)
    hits = (found & true).sum()
    figures = (
        f"accuracy {(found == true).mean():.3f}, precision {hits / found.sum():.3f}, recall {hits / true.sum():.3f}"
    )
    print(f"{title}: {figures} ({len(true)} pairs, {true.sum()} positive)")


def answers(data: Path, detectors: Sequence[str], models: Path | None) -> None:
    folder = data / "clough-stevenson"
    rows = list(csv.DictReader((folder / "file_information.csv").read_text().splitlines()))

    def flagged(a: str, b: str) -> bool:
        return bool(text.compare(*(folder / "corpus-20090418" / name for name in (a, b)), models=models).flagged)

    for kind in ("cut", "light", "heavy", "non"):
        flags = [flagged(row["File"], f"orig_task{row['Task']}.txt") for row in rows if row["Category"] == kind]
        print(f"Clough and Stevenson, `{kind}` answer against its source: {sum(flags)} of {len(flags)} flagged")
    honest = [row for row in rows if row["Category"] == "non"]
    flags = [flagged(a["File"], b["File"]) for a, b in combinations(honest, 2) if a["Task"] == b["Task"]]
    print(f"Clough and Stevenson, two `non` answers to one question: {sum(flags)} of {len(flags)} flagged")


def main() -> None:
    parts = {part.__name__: part for part in (speed, answers, sentences, alignment)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of prose data sets")
    parser.add_argument("--part", action="append", choices=parts, help="repeatable; default: all")
    parser.add_argument("--detector", action="append", choices=list(text.DetectorName), help="for `alignment`")
    parser.add_argument("--models", type=Path, help="default: the shipped ones")
    options = parser.parse_args()
    nltk.data.path.insert(0, str(options.data.resolve() / "wordnet-3.0"))
    # Detectors that fork go before the ones that start JAX.
    detectors = sorted(options.detector or text.DetectorName, key=lambda name: name in ("lstm", "densenet"))
    for name in options.part or parts:
        parts[name](options.data, detectors, options.models)


if __name__ == "__main__":
    main()
