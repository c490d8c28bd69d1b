"""Lines on stdout, and messages and progress on stderr."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from indexer.errors import PlagindexError
from indexer.model import Progress, no_progress
from indexer.report.escaping import for_one_line


def fill_closed_streams() -> None:
    """A stream that the caller closed, as with `>&-`, becomes the null device, so that no file gets its number."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            stream = open(os.devnull, mode, encoding="utf-8", errors="backslashreplace")  # noqa: SIM115
            os.set_inheritable(stream.fileno(), True)
            setattr(sys, name, stream)


def stdout_was_closed() -> bool:
    return sys.__stdout__ is None


@contextmanager
def writing_stdout() -> Iterator[None]:
    """If the reader has left, as `head` does, the command ends quietly but not as a success."""
    try:
        yield
        sys.stdout.flush()
    except OSError as error:
        # Python flushes once more when it exits, and would complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            raise SystemExit(1) from None
        raise PlagindexError(f"Cannot write the result: {error.strerror}. Fix that, or use --output.") from error


def flush_stdout() -> None:
    with writing_stdout():
        pass


def say(message: str) -> None:
    print(for_one_line(message), file=sys.stderr)


def show(line: str) -> None:
    """One line of a result, on stdout, whatever the terminal can encode."""
    encoding = sys.stdout.encoding or "utf-8"
    print(for_one_line(line).encode(encoding, "backslashreplace").decode(encoding))


@contextmanager
def progress_bars() -> Iterator[Progress]:
    if not sys.stderr.isatty():
        yield no_progress
        return
    from rich import console, markup, progress

    # No refresh thread: worker processes fork while the bar is up.
    with progress.Progress(console=console.Console(stderr=True), transient=True, auto_refresh=False) as bars:
        tasks: dict[str, progress.TaskID] = {}
        drawn = 0.0

        def advance(stage: str, done: int, total: int | None) -> None:
            nonlocal drawn
            if stage not in tasks:
                tasks[stage] = bars.add_task(markup.escape(for_one_line(stage)), total=total)
            bars.update(tasks[stage], completed=done, total=total)
            if bars.get_time() - drawn > 0.1:
                drawn = bars.get_time()
                bars.refresh()

        yield advance
