"""Folders, archives, course-platform exports and git repositories become submissions."""
