"""Prose: finds the passages that one text takes from another."""

from indexer.text.api import compare, find_passages, pan, train
from indexer.text.kinds import DetectorName, PanRun, Passage, Reuse, Training

__all__ = ["DetectorName", "PanRun", "Passage", "Reuse", "Training", "compare", "find_passages", "pan", "train"]
