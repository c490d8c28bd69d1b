"""Candidates become scores, flags, fragments and groups."""
