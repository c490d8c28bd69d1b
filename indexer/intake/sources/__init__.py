"""Where files come from: disk, archives and git."""
