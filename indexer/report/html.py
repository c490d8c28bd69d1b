"""The report, the case files and the served page. Each is one file, put together from the parts in page/."""

import base64
import hashlib
import json
from functools import cache
from importlib.resources import files
from pathlib import Path

from jinja2 import Environment, StrictUndefined, Template

from indexer.errors import PlagindexError
from indexer.model import Verdict
from indexer.output_files import require_writable, write_file
from indexer.report import wording
from indexer.report.page_data import PageData, Record
from indexer.results import Pair, Result

_SCRIPTS = (
    *("dom", "data", "review", "search", "tables", "overview", "lists", "people", "groups"),
    *("code", "panes", "verdict_form", "pair", "third_parties", "paper", "navigation"),
)
_SERVED_SCRIPTS = ("requests", "shared_review", "permitted", "collections", "lookup", "site")
_STYLES = ("base", "lists", "pair", "paper")


def write_report(result: Result, path: str | Path) -> None:
    """The page that --report writes."""
    require_writable(Path(path))
    write_file(Path(path), [report_page(result)])


def report_page(result: Result) -> str:
    return _page(PageData(result).report(), "plagindex report")


def case_page(result: Result, pair: Pair) -> str:
    return _page(PageData(result).case_file(pair), f"Case {pair.id}")


def served_page() -> str:
    """It holds nothing of any student's, and asks its server for the rest."""
    return _template(served=True).render(title="plagindex", data="null")


def served_policy() -> str:
    """The header that goes with `served_page`. A policy inside a page cannot forbid framing it."""
    return _assets(served=True)["policy"] + "; frame-ancestors 'none'"


def write_case_files(result: Result, folder: str | Path) -> list[Path]:
    """One for each case that is confirmed or waits for review, or for the one pair of a comparison."""
    folder = Path(folder)
    try:
        folder.mkdir(exist_ok=True)
    except OSError as error:
        raise PlagindexError(f"Cannot create {folder}: {error.strerror}. Choose another path.") from error
    data, written = PageData(result), []
    for pair in (*result.pairs, *wording.confirmed_before(result)):
        is_open = pair.verdict == Verdict.CONFIRMED or pair.disputed or (pair.flagged and pair.verdict is None)
        if is_open or result.command == "compare":
            written.append(folder / f"case-{pair.id}.html")
            write_file(written[-1], [_page(data.case_file(pair), f"Case {pair.id}")])
    return written


def _page(data: Record, title: str) -> str:
    # With no "<" in it, the JSON can neither end its script element nor open a comment.
    embedded = json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")
    return _template(served=False).render(title=title, data=embedded)


@cache
def _template(*, served: bool) -> Template:
    environment = Environment(autoescape=True, undefined=StrictUndefined)
    return environment.from_string(_asset("page.html"), dict(_assets(served=served)))


@cache
def _assets(*, served: bool) -> dict[str, str]:
    scripts = [*_SCRIPTS, *((f"served/{name}" for name in _SERVED_SCRIPTS) if served else ["offline"])]
    script = '"use strict";\n' + "\n".join(_asset(f"{name}.js") for name in scripts)
    style = "\n".join(_asset(f"{name}.css") for name in (*_STYLES, *["served/served"] * served))
    policy = [
        "default-src 'none'",
        f"script-src {_hash_source(script)}",
        f"style-src {_hash_source(style)}",
        "img-src data:",
        *["connect-src 'self'"] * served,
        "base-uri 'none'",
        "form-action 'none'",
        "require-trusted-types-for 'script'",  # The browser then refuses to parse any text as HTML.
    ]
    return {"script": script, "style": style, "policy": "; ".join(policy)}


def _asset(path: str) -> str:
    return files("indexer.report").joinpath("page", *path.split("/")).read_text(encoding="utf-8")


def _hash_source(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"
