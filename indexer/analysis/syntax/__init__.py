"""Texts become flat, annotated trees."""
