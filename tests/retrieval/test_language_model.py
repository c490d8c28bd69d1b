"""Small examples worked out on paper."""

from dataclasses import replace
from math import log

import numpy as np
import pytest

from indexer.analysis.code import analyse_code
from indexer.analysis.record import blocks_of
from indexer.errors import InputError
from indexer.fields import FIELDS, HASH_BITS
from indexer.languages.java.grammar import GRAMMAR as JAVA
from indexer.retrieval.documents import collection_frequencies, document_of
from indexer.retrieval.engine import Hit, Query
from indexer.retrieval.language_model import cut_off, probability, ratio
from indexer.retrieval.memory import MemoryEngine
from indexer.retrieval.parameters import LanguageModel, TermRanking
from indexer.retrieval.ranking import rank
from indexer.retrieval.scope import Scope
from indexer.retrieval.search import QueryFiles, model_queries

HALF = LanguageModel(document_weight=0.5, terms_per_field=2, drop=0.5)
[EMPTY] = analyse_code(["class A {}"], JAVA)


def term(letter):
    """Small letters are calls, and capitals strings."""
    return FIELDS.index("calls" if letter.islower() else "strings") << HASH_BITS | ord(letter)


def document(letters):
    terms, counts = np.unique(np.array(list(map(term, letters)), np.uint64), return_counts=True)
    others = "spelling marked_kind words declared member_size member_words member_name member_traits"
    columns = {name: getattr(EMPTY, name) for name in others.split()} | {"terms": terms, "frequencies": counts}
    [data] = blocks_of(**{name: (values, np.array([len(values)])) for name, values in columns.items()})
    return replace(EMPTY, data=data)


def collection(**texts):
    analyses = {name: document(text) for name, text in texts.items()}
    people = {name: frozenset([name]) for name in texts}
    engine = MemoryEngine(document_of(name, people[name], analyses[name]) for name in texts)
    return QueryFiles(["q"], analyses, people, np.zeros(0, np.uint64)), Scope(engine, engine)


def query_of(model, template="", **texts):
    askers, scope = collection(**texts)
    askers = replace(askers, template_terms=document(template).terms)
    [(_, bags)] = askers.batches()
    return "".join(
        chr(term & 0xFF) for term in bags.terms[model_queries(bags, askers, scope, model).selection.entries].tolist()
    )


def ranking(model, **texts):
    askers, scope = collection(**texts)
    found = rank(askers, scope, model, 20, lambda names: {name: askers.analyses[name] for name in names})
    return [(hit.found, hit.similarity, hit.kept) for hit in found]


def test_the_term_score():
    # tf/len = 2/4 and cf/cs = 3/30.
    model, shares = LanguageModel(document_weight=0.4), (np.array([0.5, 0.0]), np.array([0.1, 0.1]))
    assert probability(model, *shares) == pytest.approx([0.4 * 0.5 + 0.6 * 0.1, 0.06])
    assert ratio(model, *shares) == pytest.approx([log(1 + 0.2 / 0.06), 0])


def test_the_collection_frequency_counts_occurrences_not_documents():
    _, scope = collection(q="aaaaaab", d="aab", e="a" * 8)
    assert collection_frequencies(scope.engine, document("abc").terms).tolist() == [16, 2, 0]
    assert scope.length() == 18


def test_the_printed_score_favours_common_terms_and_the_ratio_rare_shared_ones():
    # cf: a 6, b 3, c 2, and d is the query's alone.
    texts = {"q": "abcd", "d": "aaabc", "e": "aab"}
    assert query_of(replace(HALF, ranking=TermRanking.PRINTED), **texts) == "ab"
    assert query_of(HALF, **texts) == "bc"


def test_each_field_has_its_own_places_and_ties_go_to_the_lower_hash():
    assert query_of(HALF, q="abcXYZ", d="abcXYZ") == "abXY"


def test_template_terms_take_no_place():
    assert query_of(HALF, template="aX", q="abcXYZ", d="abcXYZ") == "bcYZ"


def test_the_ranking():
    # cs = 12, cf(a) = 3, cf(b) = 2. With λ = 1/2, a term adds log(1 + (tf/len) / (cf/cs)).
    anchor = log(1 + (1 / 2) / (3 / 12)) + log(1 + (1 / 2) / (2 / 12))
    both, one = log(1 + (1 / 3) / (3 / 12)) + log(1 + (1 / 3) / (2 / 12)), log(1 + (1 / 4) / (3 / 12))
    assert ranking(HALF, q="ab", d="abx", e="axyz", f="xyz") == [
        ("d", pytest.approx(both / anchor), True),
        ("e", pytest.approx(one / anchor), False),
    ]


def test_equal_scores_rank_by_digest():
    assert [name for name, *_ in ranking(HALF, q="ab", z="abx", m="aby")] == ["m", "z"]


def test_a_query_that_shares_nothing_finds_nothing():
    assert ranking(HALF, q="ab", d="xy") == []


@pytest.mark.parametrize(
    ("scores", "kept"),
    [
        ([9, 8, 4, 3.9], 2),
        ([4, 3.9, 3.8], 0),  # Without the anchor, all three would be accused.
        ([8, 8, 8, 1], 3),
        ([7.5], 1),  # A drop of exactly t does not end the list.
        ([7.4], 0),
        ([9, 0, 0], 1),
        ([0], 0),
        ([], 0),
        ([12, 10, 2], 2),
    ],
)
def test_the_cut_off(scores, kept):
    assert cut_off(10, scores, 0.25) == kept


def test_the_engine_sums_weights_and_leaves_out_own_work():
    _, scope = collection(q="ab", d="ab", e="b", f="a")
    query = Query(document("ab").terms, np.array([2, 5]), frozenset(["q"]))
    assert scope.engine.search([query], 2) == [[Hit("d", 7), Hit("e", 5)]]


@pytest.mark.parametrize("wrong", [{"document_weight": 1}, {"terms_per_field": 0}, {"drop": float("nan")}])
def test_impossible_settings_are_refused(wrong):
    with pytest.raises(InputError):
        LanguageModel(**wrong)
