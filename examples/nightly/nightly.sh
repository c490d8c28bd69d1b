#!/bin/sh
# Updates the index and prints the new cases. Usage: nightly.sh plagindex.toml REPORT_FOLDER
set -eu
export PLAGINDEX_CONFIG="$1"
umask 077
mkdir -p "$2"

# A source that cannot be read must not stop the check, so its status is kept for the end.
status=0
plagindex reindex || status=$?
# Each report has its own name: a case is new only once.
plagindex check --new --report "$2/$(date +%Y-%m-%d-%H%M%S).html" || status=$?
exit "$status"
