"""Which of a submission's files are read, and how."""
