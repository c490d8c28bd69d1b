"""Keeps names out of anonymous output, and third students out of case files."""
