"""Finds the data sets in a folder, and fits the models that they serve."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

from threadpoolctl import threadpool_limits  # type: ignore[import-untyped, unused-ignore]

from indexer.errors import InputError
from indexer.model import Progress, Skipped
from indexer.text import corpora
from indexer.text.align.training import train_aligner
from indexer.text.files import make_folder
from indexer.text.kinds import NEURAL_DETECTORS, SEMANTIC_DETECTORS, WORD_PAIR_DETECTORS, DetectorName, Training
from indexer.text.pan_files import training_examples
from indexer.text.semantic.classifiers import fit_classifier, import_keras
from indexer.text.semantic.lexicon import lexicon
from indexer.text.semantic.training import feature_table
from indexer.text.weights import Weights, save_weights
from indexer.text.wordpairs.detector import ENGLISH_MODEL, TRANSLATION_MODEL
from indexer.text.wordpairs.training import train_word_pairs

PAN_CORPUS = "a PAN corpus (`pairs`, `src`, `susp` and folders of truth files)"
PARAPHRASES = "sentence pairs (`pan-train.labels`, `pan-train_s1.txt` and `pan-train_s2.txt`)"
TRANSLATIONS = "translations (`id_pud-ud-test.conllu`, or NusaX-MT's `train.csv` and `valid.csv`)"


@dataclass(frozen=True, slots=True)
class _Recipe:
    model: str
    detectors: Collection[DetectorName]
    needs: str
    data: list[Path]
    fit: Callable[[], Weights]


def train_models(corpus: Path, out: Path, chosen: list[DetectorName], seed: int, progress: Progress) -> Training:
    if not corpus.is_dir():
        raise InputError(f"{corpus} is not a folder. Give the folder that holds the training data.")
    if DetectorName.TFIDF in chosen:
        raise InputError("`tfidf` has no model to train. Leave it out.")
    recipes = [recipe for recipe in _recipes(corpus, seed) if not chosen or set(chosen) & set(recipe.detectors)]
    possible = [recipe for recipe in recipes if recipe.data]
    served = {name for recipe in possible for name in recipe.detectors}
    if not possible or set(chosen) - served:
        lacking = dict.fromkeys(recipe.needs for recipe in recipes if not served & set(recipe.detectors))
        raise InputError(f"{corpus} has no training data. It, or a folder in it, must hold {' or '.join(lacking)}.")
    # Fail now, not after minutes of fitting the other models.
    if served & set(NEURAL_DETECTORS):
        import_keras()
    if served & set(SEMANTIC_DETECTORS):
        lexicon()
    make_folder(out)
    written = []
    for done, recipe in enumerate(possible):
        progress("Training", done, len(possible))
        origin = f"plagindex text train, seed {seed}, on {', '.join(path.resolve().name for path in recipe.data)}"
        with threadpool_limits(1):  # Sums, and so weights, would otherwise vary with the number of cores.
            written.append(save_weights(out, recipe.model, recipe.fit(), origin))
    return Training(written, [Skipped(r.model, f"it needs {r.needs}") for r in recipes if not r.data])


def _recipes(corpus: Path, seed: int) -> list[_Recipe]:
    def holding(name: str) -> list[Path]:
        return [folder for folder in (corpus, *sorted(corpus.iterdir())) if (folder / name).is_file()][:1]

    pan, paraphrases = holding("pairs"), holding("pan-train.labels")
    pud, nusax = holding(corpora.PUD_FILE), holding("valid.csv")
    examples = cache(lambda: training_examples(pan[0]))
    table = cache(lambda: feature_table(examples(), seed))

    def fit_semantic(name: DetectorName) -> Weights:
        return fit_classifier(name, *table(), seed)

    def fit_english() -> Weights:
        return train_word_pairs(corpora.paraphrases(paraphrases[0], held_out=False), seed)

    def fit_translations() -> Weights:
        sets = [corpora.pud_translations(folder, held_out=False) for folder in pud]
        sets += [corpora.nusax_translations(folder, held_out=False) for folder in nusax]
        return train_word_pairs([pair for each in sets for pair in corpora.with_mismatches(each, seed)], seed)

    return [
        _Recipe(DetectorName.DEFAULT, [DetectorName.DEFAULT], PAN_CORPUS, pan, lambda: train_aligner(examples(), seed)),
        _Recipe(ENGLISH_MODEL, WORD_PAIR_DETECTORS, PARAPHRASES, paraphrases, fit_english),
        _Recipe(TRANSLATION_MODEL, WORD_PAIR_DETECTORS, TRANSLATIONS, pud + nusax, fit_translations),
        *(_Recipe(name, [name], PAN_CORPUS, pan, partial(fit_semantic, name)) for name in SEMANTIC_DETECTORS),
    ]
