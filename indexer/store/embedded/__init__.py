"""The store in a folder: SQLite as the record, Tantivy as the search index."""
