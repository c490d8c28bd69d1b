"""A drop-in for MOSS: its protocol and its result pages."""
