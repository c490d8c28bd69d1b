"""Markup that never closes what it opens is read in one pass."""

import subprocess
import sys

import pytest

_READ = "import sys; from indexer.languages.vue.expressions import code_in; print(code_in(sys.stdin.read()))"


@pytest.mark.parametrize(
    ("start", "repeated"), [("{", '\\"'), ("{", "\\'"), ("{#each a", " as b")], ids=["double", "single", "each"]
)
def test_a_component_cannot_stall_a_run(start, repeated):
    """A search that starts afresh at each repeat would take hours."""
    component = f"<script>before()</script>{start}{repeated * 1_500_000}\n}}<script>after()</script>"
    done = subprocess.run([sys.executable, "-c", _READ], input=component, capture_output=True, text=True, timeout=120)
    lines = done.stdout.splitlines()
    assert (lines[0], lines[-1]) == ("before()", "after()")
