"""The Python API. The package root exports it."""
