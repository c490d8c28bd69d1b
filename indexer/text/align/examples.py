"""Training pairs that a PAN corpus lacks and coursework is full of, made from the corpus's own texts."""

import random
from collections.abc import Iterator

from indexer.text.kinds import Reuse
from indexer.text.pan_files import Example
from indexer.text.passages import WordMatch, hull, overlap
from indexer.text.split_text import SplitText
from indexer.text.tfidf import tfidf_vectors
from indexer.text.vectors import nearest

NEIGHBOURS = 3
DUPLICATE_COSINE = 0.5
CONDENSED_SHARE = 0.4


def topical_pairs(examples: list[Example]) -> Iterator[Example]:
    """Texts that share a topic and its terms, as honest answers to one question do: each source with the sources
    most like it, and two parts of one source.
    """
    sources = list({example.b.text: example.b for example in examples}.values())
    vectors = tfidf_vectors([set(source.content_stems(range(len(source)))) for source in sources])
    for near in nearest(vectors, vectors, most=1 + NEIGHBOURS, least=0.05):
        if near.score < DUPLICATE_COSINE:
            yield Example(sources[near.a], sources[near.b], [])
    for source in sources:
        if len(source) >= 200 and len(source.sentences) >= 8:
            for share in (2, 4):
                cut = source.starts[source.sentences[len(source.sentences) // share].start]
                yield Example(SplitText(source.text[:cut]), SplitText(source.text[cut:]), [])


def condensed_cases(examples: list[Example], seed: int) -> Iterator[Example]:
    """A case with one of its inner sentences left out. In PAN's own cases both sides are about equally long."""
    chance = random.Random(seed)
    for example in examples:
        a = example.a
        for case in example.cases:
            inner = [sentence for sentence in a.sentences if overlap(sentence, case.a) > 0][1:-1]
            if case.reuse != Reuse.SUMMARY and inner and chance.random() < CONDENSED_SHARE:
                first = chance.randrange(len(inner))
                dropped = hull(*inner[first : first + chance.randint(1, 2)])
                around = a.characters(range(max(case.a.start - 100, 0), min(case.a.stop + 100, len(a))))
                text = a.text[around.start : a.starts[dropped.start]] + a.text[a.starts[dropped.stop] : around.stop]
                start = min(case.a.start, 100)
                yield Example(
                    SplitText(text), example.b, [WordMatch(range(start, start + len(case.a) - len(dropped)), case.b)]
                )
