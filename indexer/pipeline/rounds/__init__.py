"""Makes a check cost what changed, and keeps one class in memory at a time."""
