"""A small feed-forward network: fitted by scikit-learn, run by NumPy, which imports ten times faster."""

import warnings

import numpy as np

from indexer.errors import InputError
from indexer.text.split_text import Flags, Floats
from indexer.text.weights import Weights

MEMBERS = 3
"""Networks from several starting points are averaged, which steadies them on unseen text."""


def log_odds(network: Weights, rows: Floats) -> Floats:
    # Clipping keeps a text unlike any in training from being scored by extrapolation.
    scaled = (np.clip(rows, network["least"], network["most"]) - network["mean"]) / network["scale"]
    hidden = np.maximum(scaled @ network["hidden"] + network["hidden_bias"], 0)
    odds: Floats = hidden @ network["output"] + network["output_bias"]
    return odds


def probability(network: Weights, rows: Floats) -> Floats:
    return 0.5 + 0.5 * np.tanh(log_odds(network, rows) / 2)


def fit_network(rows: Floats, labels: Flags, seed: int, *, units: int, epochs: int, decay: float) -> Weights:
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.neural_network import MLPClassifier

    if len(set(labels.tolist())) < 2:
        raise InputError("The corpus is too small. It needs copied, summarised and unrelated pairs of documents.")
    mean, scale = rows.mean(axis=0), rows.std(axis=0) + 1e-3
    scaled = ((rows - mean) / scale).astype(np.float32)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        members = [
            MLPClassifier(
                (units,), alpha=decay, max_iter=epochs, learning_rate_init=0.003, random_state=seed * MEMBERS + member
            ).fit(scaled, labels)
            for member in range(MEMBERS)
        ]
    return {
        "least": rows.min(axis=0),
        "most": rows.max(axis=0),
        "mean": mean,
        "scale": scale,
        "hidden": np.hstack([member.coefs_[0] for member in members]),
        "hidden_bias": np.hstack([member.intercepts_[0] for member in members]),
        "output": np.hstack([member.coefs_[1][:, 0] for member in members]) / MEMBERS,
        "output_bias": np.mean([member.intercepts_[1] for member in members], axis=0),
    }
