"""Trained models on disk: NumPy archives of plain arrays, which run no code on loading."""

import io
import zipfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from indexer.errors import InputError
from indexer.output_files import write_file

SHIPPED = Path(__file__).parent / "models"
FORMAT = 1

Weights = Mapping[str, NDArray[Any]]


def save_weights(folder: Path, name: str, weights: Weights, origin: str) -> Path:
    """The same weights give the same bytes."""
    path = folder / f"{name}.npz"
    archive = io.BytesIO()
    arrays: dict[str, Any] = {
        **weights,
        "format": np.array(FORMAT),
        "model": np.array(name),
        "origin": np.array(origin),
    }
    np.savez_compressed(archive, allow_pickle=False, **arrays)
    write_file(path, archive.getvalue())
    return path


def load_weights(folder: Path | None, name: str) -> Weights:
    path = (folder or SHIPPED) / f"{name}.npz"
    advice = "Make it with `plagindex text train`, or leave out --models."
    try:
        with np.lib.npyio.NpzFile(path.open("rb"), own_fid=True, allow_pickle=False) as archive:
            weights = dict(archive)
    except FileNotFoundError:
        raise InputError(f"There is no model at {path}. {advice}") from None
    except (OSError, ValueError, EOFError, zipfile.BadZipFile) as error:
        raise InputError(f"{path} is not a plagindex model ({error}). {advice}") from error
    if str(weights.get("model")) != name or str(weights.get("format")) != str(FORMAT):
        raise InputError(f"{path} is not the `{name}` model in a format that this version reads. {advice}")
    return weights


def part_of(weights: Weights, prefix: str) -> Weights:
    return {name.removeprefix(f"{prefix}."): array for name, array in weights.items() if name.startswith(f"{prefix}.")}


def under(prefix: str, weights: Weights) -> Weights:
    return {f"{prefix}.{name}": array for name, array in weights.items()}
