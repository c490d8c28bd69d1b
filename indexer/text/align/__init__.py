"""The default detector: word-level seeds, then small networks that place a passage's edges and judge it."""
