"""Find copied source code."""

__version__ = "0.1.0"
