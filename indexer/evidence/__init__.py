"""Alignment, and the facts that are shown of a pair."""
