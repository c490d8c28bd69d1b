"""Alfikri and Purwarianti (2014): an SVM or naive Bayes over word pairs and three similarities."""
