"""What a lasting index holds and how it changes, written once for every store."""
