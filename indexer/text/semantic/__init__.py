"""El-Rashidy and others (2022): METEOR, then a classifier over 42 WordNet features, then adaptive merging."""
