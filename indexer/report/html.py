"""The report and the case files: each is one page that needs nothing else."""

import base64
import hashlib
import json
from functools import cache
from importlib.resources import files
from pathlib import Path

from jinja2 import Environment, StrictUndefined, Template

from indexer.errors import PlagindexError
from indexer.model import Verdict
from indexer.output_files import write_file
from indexer.report.page_data import PageData, Record
from indexer.results import Pair, Result

_SCRIPTS = ("dom", "data", "tables", "overview", "lists", "groups", "code", "panes", "pair", "paper", "main")
_STYLES = ("base", "lists", "pair", "paper")


def write_report(result: Result, path: Path) -> None:
    write_file(path, [report_page(result)])


def report_page(result: Result) -> str:
    return _page(PageData(result).report(), "plagindex report")


def case_page(result: Result, pair: Pair) -> str:
    return _page(PageData(result).case_file(pair), f"Case {pair.id}")


def served_page() -> str:
    """It holds nothing of any student's, and asks its server for the rest."""
    return _page({"kind": "served"}, "plagindex")


def served_policy() -> str:
    """The header that goes with `served_page`. A policy inside a page cannot forbid framing it."""
    return "frame-ancestors 'none'"


def write_case_files(result: Result, folder: Path) -> list[Path]:
    """One for each case that is confirmed or waits for review, or for the one pair of a comparison."""
    try:
        folder.mkdir(exist_ok=True)
    except OSError as error:
        raise PlagindexError(f"Cannot create {folder}: {error.strerror}. Choose another path.") from error
    data, written = PageData(result), []
    for pair in result.pairs:
        is_open = pair.verdict == Verdict.CONFIRMED or pair.disputed or (pair.flagged and pair.verdict is None)
        if is_open or result.command == "compare":
            written.append(folder / f"case-{pair.id}.html")
            write_file(written[-1], [_page(data.case_file(pair), f"Case {pair.id}")])
    return written


def _page(data: Record, title: str) -> str:
    # With no "<" in it, the JSON can neither end its script element nor open a comment.
    embedded = json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")
    return _template().render(title=title, data=embedded)


@cache
def _template() -> Template:
    def asset(name: str) -> str:
        return files("indexer.report").joinpath("page", name).read_text(encoding="utf-8")

    script = '"use strict";\n' + "\n".join(asset(f"{name}.js") for name in _SCRIPTS)
    assets = {
        "script": script,
        "script_hash": base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        "style": "\n".join(asset(f"{name}.css") for name in _STYLES),
    }
    return Environment(autoescape=True, undefined=StrictUndefined).from_string(asset("page.html"), assets)
