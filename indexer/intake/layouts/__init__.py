"""How a source's files group into submissions."""
