"""Source text becomes an annotated tree, a token stream and fields."""
