"""One run: retrieve, score, record."""
