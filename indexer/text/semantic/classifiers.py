"""The three classifiers of z-scored features. Each fits to plain arrays and is rebuilt from them."""

import os
from collections.abc import Callable
from typing import Any

import numpy as np

from indexer.extras import needs_extra
from indexer.text.semantic.features import FEATURES
from indexer.text.split_text import Flags, Floats
from indexer.text.weights import Weights

Classifier = Callable[[Floats], Flags]

EPOCHS = {"lstm": 15, "densenet": 4}
BATCH = 32
"""Prediction always gets this many rows, as JAX compiles anew for each shape."""
SVM_ROWS = 6000
DENSE_BLOCKS, DENSE_LAYERS, GROWTH = 3, 3, 12


def fit_classifier(kind: str, rows: Floats, labels: Flags, seed: int) -> Weights:
    from sklearn.feature_selection import mutual_info_classif

    ranking = np.argsort(-mutual_info_classif(rows, labels, random_state=seed), kind="stable")
    scaling = {"ranking": ranking, "mean": rows.mean(axis=0), "scale": rows.std(axis=0) + 1e-6}
    scores = _z_scores(scaling, rows)
    fitted = _fit_svm(scores, labels) if kind == "wordnet-svm" else _fit_network(kind, scores, labels, seed)
    return {**scaling, **fitted}


def load_classifier(kind: str, weights: Weights) -> Classifier:
    decide = _svm(weights) if kind == "wordnet-svm" else _network(kind, weights)
    return lambda rows: decide(_z_scores(weights, rows))


def _z_scores(scaling: Weights, rows: Floats) -> Floats:
    """With the features in order of information gain."""
    scores: Floats = ((rows - scaling["mean"]) / scaling["scale"])[:, scaling["ranking"]]
    return scores


def _fit_svm(scores: Floats, labels: Flags) -> Weights:
    from sklearn.svm import SVC

    svm = SVC(gamma=1 / FEATURES).fit(scores[:SVM_ROWS], labels[:SVM_ROWS])
    return {"vectors": svm.support_vectors_.astype(np.float16), "weights": svm.dual_coef_[0], "bias": svm.intercept_}


def _svm(weights: Weights) -> Classifier:
    from scipy.spatial.distance import cdist

    vectors = weights["vectors"].astype(np.float64)
    return lambda scores: (
        np.exp(-cdist(scores, vectors, "sqeuclidean") / FEATURES) @ weights["weights"] > -weights["bias"]
    )


def _fit_network(kind: str, scores: Floats, labels: Flags, seed: int) -> Weights:
    keras = import_keras()
    keras.utils.set_random_seed(seed)
    model = _ARCHITECTURES[kind](keras)
    rate = keras.optimizers.schedules.CosineDecay(1e-3, EPOCHS[kind] * -(-len(scores) // BATCH))
    model.compile(keras.optimizers.Adam(rate), "binary_crossentropy")
    model.fit(_INPUTS[kind](scores), labels.astype(np.float32), batch_size=BATCH, epochs=EPOCHS[kind], verbose=0)
    return {f"layer{number}": array.astype(np.float16) for number, array in enumerate(model.get_weights())}


def _network(kind: str, weights: Weights) -> Classifier:
    model = _ARCHITECTURES[kind](import_keras())
    model.set_weights([weights[f"layer{number}"].astype(np.float32) for number in range(len(model.weights))])

    def decide(scores: Floats) -> Flags:
        batches = np.pad(scores, ((0, -len(scores) % BATCH), (0, 0))).reshape(-1, BATCH, FEATURES)
        outputs = np.concatenate([model.predict_on_batch(_INPUTS[kind](batch)) for batch in batches])
        copied: Flags = outputs[: len(scores), 0] >= 0.5
        return copied

    return decide


def import_keras() -> Any:
    os.environ.setdefault("KERAS_BACKEND", "jax")
    with needs_extra("deep"):
        import keras
    return keras


def as_signal(scores: Floats) -> Any:
    return scores[:, None, :].astype(np.float32)


def as_image(scores: Floats) -> Any:
    """Six rows of seven, padded with zeros to 32 by 32, in three equal channels."""
    image = np.zeros((len(scores), 32, 32, 3), np.float32)
    image[:, :6, :7] = scores.reshape(-1, 6, 7, 1)
    return image


def _lstm(keras: Any) -> Any:
    layers = keras.layers
    # With one time step the recurrent weights are never used. Left at zero, they take no room on disk.
    stack = [layers.LSTM(n, return_sequences=n > 32, recurrent_initializer="zeros") for n in (256, 128, 64, 32)]
    head = [layers.Dense(42, "relu"), layers.Dense(20, "relu"), layers.Dense(1, "sigmoid")]
    return keras.Sequential([keras.Input((1, FEATURES)), *stack, *head])


def _densenet(keras: Any) -> Any:
    layers = keras.layers

    def activated(maps: Any) -> Any:
        return layers.ReLU()(layers.BatchNormalization(momentum=0.9)(maps))

    def convolved(maps: Any, filters: int, size: int) -> Any:
        return layers.Conv2D(filters, size, padding="same", use_bias=False)(activated(maps))

    image = keras.Input((32, 32, 3))
    maps = layers.Conv2D(2 * GROWTH, 7, strides=2, padding="same", use_bias=False)(image)
    maps = layers.AveragePooling2D(2)(activated(maps))
    for block in range(DENSE_BLOCKS):
        if block:
            maps = layers.AveragePooling2D(2)(convolved(maps, maps.shape[-1] // 2, 1))
        for _ in range(DENSE_LAYERS):
            maps = layers.Concatenate()([maps, convolved(convolved(maps, 2 * GROWTH, 1), GROWTH, 3)])
    return keras.Model(image, layers.Dense(1, "sigmoid")(layers.GlobalAveragePooling2D()(activated(maps))))


_ARCHITECTURES = {"lstm": _lstm, "densenet": _densenet}
_INPUTS = {"lstm": as_signal, "densenet": as_image}
