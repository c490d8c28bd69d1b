"""What the server refuses. docs/rest-api.md and docs/moss.md state each."""

from indexer.intake.limits import GB, MB

JSON_BYTES = 256 * 1024
SUBMISSION_BYTES = 32 * MB
"""Also for a lookup."""
SUBMISSION_TEXT_BYTES = 32 * MB
SUBMISSION_UNPACKED_BYTES = 256 * MB
"""Of a tar or 7z, which cannot be listed without unpacking it, and of archives in archives."""
UPLOAD_BYTES = 2 * GB
UPLOAD_TEXT_BYTES = 2 * GB
NOTE_CHARACTERS = 20_000
NAME_CHARACTERS = 200

REQUESTS_A_MINUTE = 30_000
REQUESTS_AT_ONCE = 64
SUBMITTED_BYTES_AN_HOUR = 2 * GB
BAD_TOKENS_A_MINUTE = 600
CHECKS_WAITING = 50
HEALTH_SECONDS = 2
"""How often callers without a token can make it open the index."""
IDLE_SECONDS = 60
"""How long a client may pause within a request."""

MOSS_BYTES = 256 * MB
MOSS_FILES = 50_000
MOSS_ROWS = 1_000
MOSS_CONNECTIONS = 32
MOSS_QUERIES_AN_HOUR = 600
MOSS_BAD_IDS_A_MINUTE = 20
