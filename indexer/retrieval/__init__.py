"""Pseudo-queries, the field language model and the relative-drop cut-off."""
