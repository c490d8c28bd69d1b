"""Index settings and field mappings: the one definition of the fields."""
