"""Messages and progress, on stderr."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from indexer.model import Progress, no_progress
from indexer.report.escaping import for_terminal


def say(message: str) -> None:
    print(for_terminal(message), file=sys.stderr)


@contextmanager
def progress_bars() -> Iterator[Progress]:
    if not sys.stderr.isatty():
        yield no_progress
        return
    from rich import console, progress

    # No refresh thread: worker processes fork while the bar is up.
    with progress.Progress(console=console.Console(stderr=True), transient=True, auto_refresh=False) as bars:
        tasks: dict[str, progress.TaskID] = {}
        drawn = 0.0

        def advance(stage: str, done: int, total: int | None) -> None:
            nonlocal drawn
            if stage not in tasks:
                tasks[stage] = bars.add_task(stage, total=total)
            bars.update(tasks[stage], completed=done, total=total)
            if bars.get_time() - drawn > 0.1:
                drawn = bars.get_time()
                bars.refresh()

        yield advance
