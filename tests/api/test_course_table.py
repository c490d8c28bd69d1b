"""A large course's output keeps every case, and sums the rest up."""

from dataclasses import replace

from rich.console import Console

import indexer
from indexer.cli.skipped import say_skipped
from indexer.model import Skipped
from indexer.report.table import as_table
from indexer.results import Reason
from tests.api.people import assignment


def test_many_cases_leave_one_line_each_for_groups_and_leads(tmp_path):
    for number in range(6):
        assignment(tmp_path / f"hw{number}", number, bo="ann", dee="cy", fay="eli")
    result = indexer.scan(tmp_path, layout="{assignment}/{person}")
    lead = replace(result.pairs[0], id="aaaaaaaa-bbbbbbbb", flagged=False, score=0.4, reason=Reason.SAME_COMMENTS)
    text = "".join(as_table(replace(result, closest=[lead], recurring=[]), Console(color_system=None)))
    assert len(result.flagged) == 18
    assert all(pair.id in text for pair in result.flagged)
    assert [line for line in text.splitlines() if line][-2:] == [
        "Groups: 18 with the same code throughout. --report shows them.",
        "Not flagged, but worth a look: 1 pair. --report shows them.",
    ]


def test_a_clone_that_is_not_checked_is_named_before_any_skipped_file(capsys):
    files = [Skipped(f"ann/{n}", f"kind {'abcdef'[n % 6]}", "ann") for n in range(30)]
    say_skipped([*files, Skipped("hal", "NOT CHECKED: it has the folder of no assignment")], "", in_short=True)
    lines = capsys.readouterr().err.splitlines()
    assert (len(lines), lines[0]) == (3, "Skipped hal: NOT CHECKED: it has the folder of no assignment")
