#!/usr/bin/env python3
"""Measures what docs/accuracy.md and docs/method.md report.

DATA holds the unpacked folders `labelled`, `languages`, `scale` and `text`.
SCORER is the score.py that comes with them.
"""

import argparse
import csv
import random
import runpy
import shutil
import statistics
import tempfile
from collections import Counter
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from unittest.mock import patch

import numpy as np
from disguises import DISGUISES, disguised

import indexer
from indexer.analysis import code, terms
from indexer.intake.found import IntakeOptions
from indexer.intake.scan_inputs import ScanInputs
from indexer.model import no_progress
from indexer.pipeline.scan import scan_paths
from indexer.pipeline.settings import Settings
from indexer.results import GroupKind
from indexer.retrieval.parameters import LanguageModel, TermRanking
from indexer.scoring.policy import CODE_POLICY

SOCO = ["soco-course", "soco-contest"]


def labels_of(folder, name):
    with open(folder / "labels.csv", newline="") as file:
        return {frozenset((r["a"], r["b"])): int(r["label"]) for r in csv.DictReader(file) if r["cohort"] == name}


def measured(data, scorer, names=None, patches=(), **settings):
    """By set, the scorer's measures of a scan."""
    table = {}
    with ExitStack() as stack, tempfile.TemporaryDirectory() as scratch:
        for change in patches:
            stack.enter_context(change)
        for name in names or sorted(path.parent.name for path in data.glob("labelled/*/set.json")):
            (results := Path(scratch, name)).mkdir()
            for folder in (data / "labelled" / name / "cohorts").iterdir():
                with open(results / f"{folder.name}.csv", "w", newline="") as file:
                    inputs = ScanInputs([str(folder)], [], [], IntakeOptions())
                    found = scan_paths(inputs, Settings(all_pairs=True, **settings), no_progress).pairs
                    rows = [(pair.a, pair.b, pair.score, pair.flagged) for pair in found]
                    csv.writer(file).writerows([("a", "b", "score", "flagged"), *rows])
            table[name] = scorer["measures"](list(scorer["judged_pairs"](data / "labelled" / name, "", Path(scratch))))
    return table


def sets(data, scorer):
    table = measured(data, scorer)
    for name, row in table.items():
        print(f"{name:18}", *(f"{key} {value:.3f}" for key, value in row.items()), sep="  ")
    print(f"mean AP {statistics.mean(row['AP'] for row in table.values()):.4f}")


def languages(data, scorer):
    sets(data / "languages", scorer)
    for folder in sorted(data.glob("languages/honest/*/")):
        results = [indexer.scan(task) for task in folder.iterdir() if task.is_dir()]
        people = sum(len(result.submissions) for result in results)
        print(f"{folder.name:18}{sum(len(result.flagged) for result in results)} flagged pairs among {people} people")


def ablation(data, scorer):
    variants = {
        "everything": {},
        "no wording view": {"wording_emphasis": 0, "wording_bonus": 0},
        "no logic view": {"shape_share": 1},
        "no flow view": {"flow_share": 0},
        "no passages": {"least_passages": 1e9},
        "routine code counts": {"routine_worth": 1},
        "unused code counts": {"unused_worth": 1},
        "sides weigh alike": {"smaller_side": 0.5},
        "no regard for class size": {"few_exponent": 0, "crowd_exponent": 0},
    }
    tables = {}
    for title, changes in variants.items():
        table = tables[title] = measured(data, scorer, code_policy=replace(CODE_POLICY, **changes))
        cells = (f"{name} {row['AP']:.3f}/{row['F1']:.2f}" for name, row in table.items())
        print(f"{title:26}", *cells, f"mean AP {statistics.mean(row['AP'] for row in table.values()):.3f}", flush=True)


def tiny_tasks(data, scorer):
    """Each of ir-plag's labels pairs a task's original with a copier or an independent author."""
    flagged, everyone = Counter(), Counter()
    for folder in (data / "labelled/ir-plag/cohorts").iterdir():
        labels = labels_of(folder.parents[1], folder.name)
        original = frozenset.intersection(*labels)
        named = {name for pair in indexer.scan(folder).flagged for name in (pair.a, pair.b)}
        everyone.update(labels.values())
        flagged.update(label for pair, label in labels.items() if pair - original <= named)
    print(
        f"flagged with anyone: {flagged[1]} of {everyone[1]} copiers, {flagged[0]} of {everyone[0]} independent authors"
    )


def disguises(data, scorer):
    """Three copies in each of 20 random classes of 30. All have 30 semicolons or more."""
    rng, files = random.Random(2027), sorted((data / "labelled/soco-contest/cohorts/B1").iterdir())
    files = [file for file in files if file.read_bytes().count(b";") >= 30]
    classes = [rng.sample(files, 30) for _ in range(20)]
    for disguise in DISGUISES:
        found = 0
        for seed, members in enumerate(classes):
            with tempfile.TemporaryDirectory() as scratch:
                copies = {Path(scratch, f"copy-{file.name}"): file for file in members[:3]}
                for copy, file in copies.items():
                    copy.write_bytes(disguised(file.read_bytes(), disguise, seed))
                pairs = {(pair.a, pair.b) for pair in indexer.scan([*members, *copies]).flagged}
                found += sum((copy.name, file.name) in pairs for copy, file in copies.items())
        print(f"{disguise.__name__:22}{found} of {3 * len(classes)}", flush=True)


def language_model(data, scorer):
    def words(parsed):
        in_word = np.array([chr(byte).isalnum() for byte in range(256)])[parsed.data]
        yield terms.Occurrences("calls", *terms.true_runs(in_word))

    def fields_only(tokens):
        return np.zeros(0, np.intp), np.zeros(0, np.uint64)

    no_ngrams = [
        patch(f"indexer.{module}.fingerprints", fields_only) for module in ("analysis.packing", "retrieval.queries")
    ]
    default = LanguageModel()
    variants = {
        "bag of words, printed": (
            replace(default, ranking=TermRanking.PRINTED),
            [patch.object(code, "occurrences", words), *no_ngrams],
        ),
        "bag of words, ratio": (default, [patch.object(code, "occurrences", words), *no_ngrams]),
        "eight fields, printed": (replace(default, ranking=TermRanking.PRINTED), no_ngrams),
        "eight fields, ratio": (default, no_ngrams),
        "with n-grams, printed": (replace(default, ranking=TermRanking.PRINTED), []),
        "with n-grams, ratio (default)": (default, []),
        **{f"k = {k}": (replace(default, terms_per_field=k), []) for k in (5, 10)},
        **{f"t = {t}": (replace(default, drop=t), []) for t in (0.2, 0.4)},
        **{f"λ = {weight}": (replace(default, document_weight=weight), []) for weight in (0.1, 0.8)},
    }
    for ranking in TermRanking:
        table = measured(data, scorer, model=replace(default, ranking=ranking))
        print(f"mean F1 over all sets, {ranking}: {statistics.mean(row['F1'] for row in table.values()):.2f}")
    for title, (model, patches) in variants.items():
        table = measured(data, scorer, SOCO, patches, model=model)
        print(f"{title:32}", *(f"{name} F1 {row['F1']:.2f}" for name, row in table.items()), flush=True)


def honest_classes(data, scorer):
    source = data / "labelled/soco-contest/cohorts/A1"
    copied = [pair for pair, label in labels_of(source.parents[1], "A1").items() if label]
    everyone, rng = sorted(path.name for path in source.iterdir()), random.Random(2026)

    def drawn(size):
        while True:
            names = set(rng.sample(everyone, size + 20))
            names -= {max(pair) for pair in copied if pair <= names}
            if len(names) >= size:
                return rng.sample(sorted(names), size)

    def laid_out(folder, names):
        folder.mkdir()
        for name in names:
            shutil.copy(source / name, folder)
        return folder

    def people(result):
        return len({name for pair in result.flagged for name in (pair.a, pair.b) if "/" not in name})

    for size in 3, 30:
        hits = sum(bool(indexer.scan([source / name for name in drawn(size)]).pairs) for _ in range(200))
        print(f"classes of {size} with a flagged pair: {hits / 200:.1%}", flush=True)
    alone, archived = [], []
    for _ in range(10):
        with tempfile.TemporaryDirectory() as scratch:
            names, index = drawn(700), Path(scratch, "index")
            indexer.index(laid_out(Path(scratch, "class"), names), index=index)
            alone.append(people(indexer.check(index=index)) / 700)
            indexer.index(laid_out(Path(scratch, "rest"), set(everyone) - set(names)), role="archive", index=index)
            archived.append(people(indexer.check(index=index)) / 700)
    for title, shares in ("alone", alone), ("with the rest as archive", archived):
        print(
            f"people flagged in a class of 700, {title}: mean {statistics.mean(shares):.1%},",
            *(f"{s:.1%}" for s in shares),
        )


def projects(data, scorer):
    result = indexer.scan(data / "scale/projects", archive=data / "scale/contest-20k")
    for group in result.groups:
        if group.kind != GroupKind.WIDESPREAD:
            print(group.kind, len(group.members), "of", sorted({name.split("-")[0] for name in group.members}))


def prose(data, scorer):
    corpus = data / "text/clough-stevenson"
    with open(corpus / "file_information.csv", newline="") as file:
        kinds = {row["File"]: row["Category"] for row in csv.DictReader(file)}
    with tempfile.TemporaryDirectory() as scratch:
        for name, kind in kinds.items():
            (folder := Path(scratch, "sources" if kind == "orig" else "answers")).mkdir(exist_ok=True)
            shutil.copy(next(corpus.glob(f"*/{name}")), folder)
        found = indexer.scan(Path(scratch, "answers"), archive=Path(scratch, "sources"), prose=True).flagged
    for title, names in (
        ("with a source", {pair.a for pair in found if "/" in pair.b}),
        ("with anyone", {name for pair in found for name in (pair.a, pair.b)}),
    ):
        right = [(name in names) == (kind != "non") for name, kind in kinds.items() if kind != "orig"]
        print(f"answers flagged {title}: accuracy {statistics.mean(right):.3f}")


PARTS = {
    part.__name__: part
    for part in (sets, languages, tiny_tasks, disguises, honest_classes, projects, prose, ablation, language_model)
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("scorer")
    parser.add_argument("--part", action="append", choices=PARTS)
    arguments = parser.parse_args()
    for name in arguments.part or PARTS:
        print(f"\n{name}", flush=True)
        PARTS[name](arguments.data, runpy.run_path(arguments.scorer))
