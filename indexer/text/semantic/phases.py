"""The passage phase and the sentence phase, which narrow two documents to a few pairs of sentences."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import pairwise

from indexer.text.passages import Seed
from indexer.text.semantic.lexicon import lexicon
from indexer.text.split_text import SplitText
from indexer.text.vectors import nearest, presence_matrices

PASSAGE_CHARACTERS = 500
SOURCE_PASSAGES = 2
FEWEST_COMMON_GRAMS = 3
FEWEST_COMMON_WORDS = 2
METEOR_LOW, METEOR_HIGH = 0.15, 0.6
"""A pair below the first is dropped, one from the second up is a copy, and the classifier decides between them."""


@dataclass(frozen=True, slots=True)
class Prepared:
    document: SplitText
    sentences: list[list[str]]
    """Each one's lemmas, without stop words and numbers."""
    passages: list[range]
    """Runs of sentences."""

    def lemmas(self, sentences: range) -> list[str]:
        return [lemma for number in sentences for lemma in self.sentences[number]]

    def grams(self) -> list[list[str]]:
        """Each passage's unigrams and bigrams."""
        return [[*lemmas, *map(" ".join, pairwise(lemmas))] for lemmas in map(self.lemmas, self.passages)]


def prepared(document: SplitText) -> Prepared:
    lemma, forms, is_content = lexicon().lemma, document.forms, document.is_content.tolist()
    sentences = [[lemma(forms[i]) for i in s if is_content[i] and forms[i].isalpha()] for s in document.sentences]
    passages: list[range] = []
    for number, sentence in enumerate(document.sentences):
        opening = document.sentences[passages[-1].start].start if passages else 0
        if passages and document.ends[sentence[-1]] - document.starts[opening] <= PASSAGE_CHARACTERS:
            passages[-1] = range(passages[-1].start, number + 1)
        else:
            passages.append(range(number, number + 1))
    return Prepared(document, sentences, passages)


def passage_phase(a: Prepared, b: Prepared) -> dict[int, set[int]]:
    """For each passage of `a`: the sentences of the source passages most like it, and of their neighbours."""
    found: dict[int, set[int]] = defaultdict(set)
    for near in nearest(*presence_matrices(a.grams(), b.grams()), SOURCE_PASSAGES, FEWEST_COMMON_GRAMS):
        found[near.a] |= {number for passage in b.passages[max(near.b - 1, 0) : near.b + 2] for number in passage}
    return found


def sentence_phase(a: Prepared, b: Prepared) -> list[Seed]:
    """Each sentence with the source sentences that have most of its words, scored by METEOR."""
    vocabularies = [set(lemmas) for lemmas in b.sentences]
    seeds = []
    for passage, sources in passage_phase(a, b).items():
        for here in a.passages[passage]:
            common = {there: len(vocabularies[there].intersection(a.sentences[here])) for there in sorted(sources)}
            most = max(*common.values(), FEWEST_COMMON_WORDS)
            for there in [there for there, count in common.items() if count == most]:
                seeds.append(Seed(here, there, lexicon().meteor(a.sentences[here], b.sentences[there])))
    return [seed for seed in seeds if seed.score >= METEOR_LOW]
