"""The one pipeline behind `scan`, `check`, `lookup` and `compare`."""
