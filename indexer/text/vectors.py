"""Sentences as sparse vectors, and each one's nearest neighbours."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import Any

import numpy as np
from scipy import sparse

from indexer.text.passages import Seed

Matrix = Any
"""A SciPy sparse array or a NumPy one."""

BLOCK = 256


def count_matrix(rows: Sequence[Iterable[Hashable]], columns: dict[Any, int]) -> Matrix:
    """How often each row has each column's term. Other terms are left out."""
    places = [[columns[term] for term in row if term in columns] for row in rows]
    bounds = np.cumsum([0, *map(len, places)])
    indices = np.array([place for row in places for place in row], np.int32)
    matrix = sparse.csr_array(
        (np.ones(len(indices)), indices, bounds.astype(np.int32)), shape=(len(rows), len(columns))
    )
    matrix.sum_duplicates()
    return matrix


def columns_of(terms: Iterable[Hashable]) -> dict[Any, int]:
    return {term: column for column, term in enumerate(dict.fromkeys(terms))}


def presence_matrices(a: Sequence[Sequence[Hashable]], b: Sequence[Sequence[Hashable]]) -> tuple[Matrix, Matrix]:
    """Their product counts the distinct terms that two rows have in common."""
    columns = columns_of(term for row in b for term in row)
    return count_matrix(a, columns).sign(), count_matrix(b, columns).sign()


def nearest(a: Matrix, b: Matrix, most: int, least: float) -> Iterator[Seed]:
    """For each row of `a`, the `most` rows of `b` with the largest product, if it reaches `least`."""
    for start in range(0, a.shape[0] if b.shape[0] else 0, BLOCK):
        products = a[start : start + BLOCK] @ b.T
        products = products.toarray() if sparse.issparse(products) else products
        for row in np.flatnonzero(products.max(axis=1) >= least).tolist():
            for column in np.argsort(-products[row], kind="stable")[:most].tolist():
                if products[row, column] >= least:
                    yield Seed(start + row, column, float(products[row, column]))
