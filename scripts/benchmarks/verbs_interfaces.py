"""Each verb as it is called through each interface, in the order of a term's work on one class.

An interface is a context manager that gives its steps by title. A step returns whether it found what it should, which
for a search is the planted copy.
"""

import json
import socket
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import mosspy
from server import client_for, look_up, processor_seconds, served
from speed import US
from verbs_inputs import PlantedClass

import indexer
from indexer.catalog.tokens import TokenRole, add_token, open_or_create
from indexer.languages.interface import Language
from indexer.report.html import write_case_files, write_report

_POLLING_SECONDS = 0.02
_FLAGGED = 3
_INDEX = "--index", "index"


class Steps(NamedTuple):
    by_title: dict[str, Callable[[], object]]
    seconds_elsewhere: Callable[[], float] = lambda: 0
    """The CPU time so far of a process that outlasts the steps."""


def output_of(*command: object, folder: str | Path, status: int = 0) -> str:
    ended = subprocess.run(list(map(str, command)), cwd=folder, capture_output=True, text=True)
    if ended.returncode != status:
        raise SystemExit(f"{' '.join(map(str, command))} ended with {ended.returncode}: {ended.stderr[-1500:]}")
    return ended.stdout


def _changed(planted: PlantedClass) -> Path:
    """Hands in the query as a late submission."""
    late = planted.folder / f"late{planted.query.suffix}"
    late.write_bytes(planted.query.read_bytes())
    return late


def _class_list(planted: PlantedClass, work: Path) -> Path:
    rows = (f"{path.stem},{number % 4}\n" for number, path in enumerate(sorted(planted.folder.iterdir())))
    (path := work / "class-list.csv").write_text("".join(["name,section\n", *rows]))
    return path


@contextmanager
def command(planted: PlantedClass, _language: Language, work: Path) -> Iterator[Steps]:
    run = partial(output_of, *US, folder=work)
    a, b = planted.original.name, planted.copy.name
    case = []

    def indexed(*arguments: object) -> str:
        return run(*arguments, *_INDEX)

    def summary(*arguments: object) -> Any:
        return json.loads(indexed(*arguments, "--format", "json"))

    def flags(*arguments: object, other: str = b) -> bool:
        table = run(*arguments, "--fail-on-match", status=_FLAGGED)
        return any(a in row and other in row for row in table.splitlines())

    def reindex_one() -> bool:
        _changed(planted)
        return summary("reindex")["sources"][0]["added"] == 1

    def reviews() -> bool:
        case.extend(review["id"] for review in summary("review")["verdicts"])
        return len(case) == 1

    yield Steps(
        {
            "scan": lambda: flags("scan", planted.folder),
            "scan with a report": lambda: flags("scan", planted.folder, "--report", "report.html"),
            "compare two files": lambda: "%" in run("compare", planted.original, planted.copy),
            "index": lambda: summary("index", planted.folder)["sources"][0]["added"] == planted.size,
            "first check": lambda: flags("check", *_INDEX),
            "repeated check": lambda: flags("check", *_INDEX),
            "lookup": lambda: flags("lookup", planted.query, *_INDEX, other=""),
            "review": lambda: b in indexed("review", a, b, "confirmed"),
            "list the verdicts": reviews,
            "compare a case": lambda: "%" in indexed("compare", "--case", case[0]),
            "case file": lambda: indexed("compare", a, b, "--case-files", "cases") and any(work.glob("cases/*")),
            "person": lambda: flags("person", a, *_INDEX, other=""),
            "explain": lambda: indexed("explain", planted.original),
            "status": lambda: summary("status")["submissions"] == planted.size,
            "reindex, nothing changed": lambda: summary("reindex")["sources"][0]["unchanged"] == planted.size,
            "add one submission": reindex_one,
            "check after that": lambda: flags("check", *_INDEX, other="late"),
            "roster": lambda: indexed("roster", _class_list(planted, work)) is not None,
            "migrate": lambda: json.loads(run("migrate", "--from", "index", "--to", "moved", "--format", "json"))[
                "files"
            ],
            "remove": lambda: summary("remove", b, "--yes")["cases"],
            "forget": lambda: indexed("forget", planted.folder) is not None,
        }
    )


@contextmanager
def api(planted: PlantedClass, _language: Language, work: Path) -> Iterator[Steps]:
    a, b = planted.original.name, planted.copy.name
    case = []

    def has_pair(result: indexer.Result, other: str = b) -> bool:
        return any(a in (names := f"{pair.a} {pair.b}") and other in names for pair in result.flagged)

    def fragments(result: indexer.Result) -> int:
        return len(result.evidence(result.pairs[0]).fragments)

    def scan_with_report() -> bool:
        write_report(result := indexer.scan(planted.folder), work / "report.html")
        return has_pair(result)

    def reindex_one() -> bool:
        _changed(planted)
        return index.reindex().sources[0].added == 1

    def reviews() -> bool:
        case.extend(review.id for review in index.reviews())
        return len(case) == 1

    with indexer.Index(work / "index") as index:
        yield Steps(
            {
                "scan": lambda: has_pair(indexer.scan(planted.folder)),
                "scan with a report": scan_with_report,
                "compare two files": lambda: fragments(indexer.compare(planted.original, planted.copy)),
                "index": lambda: index.add(planted.folder).sources[0].added == planted.size,
                "first check": lambda: has_pair(index.check()),
                "repeated check": lambda: has_pair(index.check()),
                "lookup": lambda: has_pair(index.lookup(planted.query), "query"),
                "review": lambda: index.review((a, b), "confirmed"),
                "list the verdicts": reviews,
                "compare a case": lambda: fragments(index.compare_case(case[0])),
                "case file": lambda: write_case_files(index.compare(a, b), work / "cases"),
                "person": lambda: has_pair(index.person(a)),
                "explain": lambda: index.explain(planted.original).terms,
                "status": lambda: index.status().submissions == planted.size,
                "reindex, nothing changed": lambda: index.reindex().sources[0].unchanged == planted.size,
                "add one submission": reindex_one,
                "check after that": lambda: has_pair(index.check(), "late"),
                "roster": lambda: index.roster(_class_list(planted, work)).people,
                "migrate": lambda: indexer.migrate(work / "index", work / "moved").submissions,
                "remove": lambda: index.remove(b).cases,
                "forget": lambda: index.forget(planted.folder) is None,
            }
        )


@contextmanager
def server(planted: PlantedClass, language: Language, work: Path) -> Iterator[Steps]:
    """Its scan is a MOSS query, which also writes a report."""
    a, b, about = planted.original.name, planted.copy.name, {"collection": "class"}
    case = []

    def answer(method: str, route: str, **request: Any) -> Any:
        return client.request(method, route, **request).raise_for_status().json()

    def has_pair(result: dict[str, Any], other: str = b) -> bool:
        flagged = {pair["id"]: f"{pair['a']} {pair['b']}" for pair in result["pairs"] if pair["flagged"]}
        case.extend(found := [key for key, names in flagged.items() if a in names and other in names])
        return bool(found)

    def send(route: str, paths: list[Path], **fields: str) -> bool:
        job = answer("POST", route, data=about | fields, files=[("file", (p.name, p.read_bytes())) for p in paths])
        while job["state"] in ("waiting", "running"):
            time.sleep(_POLLING_SECONDS)
            job = answer("GET", f"/jobs/{job['id']}")
        return job["state"] == "done"

    def moss_query() -> bool:
        moss = mosspy.Moss(token, "c")
        moss.options["l"] = language.name  # The client knows only MOSS's own languages.
        moss.server, moss.port = "127.0.0.1", moss_port
        for path in sorted(planted.folder.iterdir()):
            moss.addFile(str(path), path.name)
        return b in client.get(moss.send(), follow_redirects=True).raise_for_status().text

    with open_or_create(index := str(work / "index")) as catalog:
        token = add_token(catalog, "Reviewer", TokenRole.REVIEWER)
    with socket.create_server(("127.0.0.1", 0)) as free:
        moss_port = free.getsockname()[1]
    with served(index, "--moss-port", str(moss_port)) as (url, process), client_for(url, token) as client:
        answer("GET", "/me")
        yield Steps(
            {
                "scan with a report": moss_query,
                "index": lambda: send("/uploads", [planted.folder.with_suffix(".zip")]),
                "first check": lambda: has_pair(answer("GET", "/cases", params=about)),
                "repeated check": lambda: has_pair(answer("GET", "/cases", params=about)),
                "lookup": lambda: has_pair(look_up(client, planted.query).raise_for_status().json(), "query"),
                "review": lambda: answer("PUT", f"/cases/{case[0]}/verdict", json={"verdict": "confirmed"}),
                "list the verdicts": lambda: answer("GET", "/reviews", params=about)["cases"],
                "compare a case": lambda: has_pair(answer("GET", f"/cases/{case[0]}")),
                "case file": lambda: b in client.get(f"/cases/{case[0]}/file").raise_for_status().text,
                "status": lambda: answer("GET", "/collections")["collections"][0]["submissions"] == planted.size,
                "add one submission": lambda: send("/submissions", [planted.query], name="late"),
                "check after that": lambda: has_pair(answer("GET", "/cases", params=about), "late"),
            },
            partial(processor_seconds, process),
        )


INTERFACES = {interface.__name__: interface for interface in (command, api, server)}
