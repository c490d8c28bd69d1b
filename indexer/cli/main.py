"""The `plagindex` command."""

import atexit
import gc
import os
import sys
from copy import copy
from typing import Annotated

import typer

from indexer import __version__
from indexer.cli import check_commands, completion, explain_command, index_commands, server_commands, text_commands
from indexer.cli.console import fill_closed_streams, flush_stdout, say
from indexer.errors import PlagindexError
from indexer.heap import tune_heap

app = typer.Typer(
    help="Find copied code in a class, and in the years before it.",
    epilog="Start with: plagindex scan submissions/ --report report.html",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def _version(wanted: bool) -> None:
    if wanted:
        print(f"plagindex {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    pass


check_commands.register_all(app)
explain_command.register_all(app)
index_commands.register_all(app)
server_commands.register_all(app)
completion.register_all(app)
app.add_typer(text_commands.app, name="text")


def main() -> None:
    # Nothing here multiplies matrices, and a thread pool costs start-up time and makes forking unsafe.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(100_000, 50, 100)  # A run makes millions of small objects and hardly any cycles.
    atexit.register(gc.freeze)  # Nor need they be searched for cycles on the way out.
    tune_heap()
    fill_closed_streams()
    try:
        try:
            _app_for(sys.argv[1:])(prog_name="plagindex")
        finally:
            flush_stdout()
    except PlagindexError as error:
        _fail(str(error), error.exit_code)
    except MemoryError:
        _fail("out of memory. Index the submissions in several collections, and check one at a time.")
    except OSError as error:
        _fail(f"{error}. Fix that and run the command again.")


def _app_for(arguments: list[str]) -> typer.Typer:
    """Typer builds every command before it runs one, and only `completion` needs the others."""
    called = [one for one in app.registered_commands if one.callback and [one.callback.__name__] == arguments[:1]]
    if not called or arguments[0] == "completion":
        return app
    alone = copy(app)
    alone.registered_commands, alone.registered_groups = called, []
    return alone


def _fail(message: str, status: int = 1) -> None:
    # Whoever has to mend the input needs its real name.
    caution = " (Error messages are not anonymized.)" * ("--anonymize" in sys.argv[1:])
    say(f"Error: {message}{caution}")
    sys.exit(status)
