"""One form for all the ways of writing the same code."""
