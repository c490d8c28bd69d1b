"""A class list from a spreadsheet: read, matched with the submissions, and kept as a roster."""
