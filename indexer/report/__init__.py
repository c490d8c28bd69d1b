"""Results as terminal tables, CSV, JSON and HTML."""
