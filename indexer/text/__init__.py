"""Prose detectors. The Java path imports nothing from here."""
