"""The verbs. The package root exports them."""
