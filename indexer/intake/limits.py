"""Limits far above real use. Passing one refuses that file, archive or submission alone."""

MB = 1 << 20
GB = 1 << 30

TEXT_BYTES = 8 * MB
LEXED_BYTES = 1 * MB
"""Of code in a language without a grammar."""
DOCUMENT_BYTES = 200 * MB
DOCUMENT_PAGES = 2_000
DOCUMENT_SECONDS = 60.0
SUBMISSION_TEXT_BYTES = 256 * MB
SUBMISSION_FILES = 50_000
SUBMISSION_UNPACKED_BYTES = 2 * GB
SUBMISSION_MEMBERS = 200_000
SOURCE_UNPACKED_BYTES = 50 * GB
SOURCE_MEMBERS = 2_000_000
ARCHIVE_DEPTH = 5
FOLDER_DEPTH = 100
GIT_SECONDS = 120.0


def spelled(size: int) -> str:
    return f"{size / GB:.3g} GB" if size >= 1000 * MB else f"{size / MB:.3g} MB"
