"""Class statistics, measurements of pairs, and the decision. Arrays in, arrays out."""
