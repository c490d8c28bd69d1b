"""A course in which each person has one repository, with a folder for each assignment."""
