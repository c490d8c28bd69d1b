"""What the index remembers of a pair: what was shown and reported, its verdicts, and the evidence as it was."""
