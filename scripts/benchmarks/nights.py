"""Times the first night and one on which nothing has changed: CPU over all processes, and the largest one's memory.

Usage: python scripts/benchmarks/nights.py SOURCE [OPTIONS OF `index`]
"""

import os
import subprocess
import sys
import tempfile


def run(index, *command):
    arguments = [sys.executable, "-m", "indexer", *command, "--index", index]
    process = subprocess.Popen(arguments, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
    messages = process.stderr.read()
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(messages)
    summary = messages.splitlines()[-1] if command[0] == "check" else ""
    print(
        f"{command[0]:<8}{usage.ru_utime + usage.ru_stime:7.1f} s {usage.ru_maxrss / 1024:5.0f} MB  {summary}",
        flush=True,
    )


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as folder:
        for step in ("index", *sys.argv[1:]), ("check", "--new"), ("reindex",), ("check", "--new"):
            run(f"{folder}/index", *step)
