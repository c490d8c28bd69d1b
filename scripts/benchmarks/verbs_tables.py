"""The benchmark of verbs as Markdown tables."""

from collections.abc import Iterable
from statistics import median
from typing import NamedTuple

from languages import table_row

PEER = "Dolos"
_BY_LANGUAGE = "scan", "scan with a report", "index", "first check", "lookup", "compare a case"
"""The verbs whose time depends most on the language."""


class Case(NamedTuple):
    interface: str
    verb: str
    language: str
    size: int


def print_tables(seconds: dict[Case, float], kilobytes: dict[tuple[str, int], float]) -> None:
    """`kilobytes` is by language and size. Growth is from the last size but one to the last."""
    sizes = sorted({case.size for case in seconds})
    print(f"Milliseconds for classes of {' / '.join(map(str, sizes))}. Growth is that of the last step.")
    _by_verb({case: taken for case, taken in seconds.items() if case.interface != PEER}, sizes)
    _against_peer(seconds, kilobytes, sizes)
    _by_language(seconds, kilobytes, sizes[-1])


def _by_verb(seconds: dict[Case, float], sizes: list[int]) -> None:
    interfaces, languages = _each(c.interface for c in seconds), _each(c.language for c in seconds)

    def cells(interface: str, verb: str) -> tuple[str, str]:
        if Case(interface, verb, languages[0], sizes[0]) not in seconds:
            return "", ""
        middle = [median(seconds[Case(interface, verb, one, size)] for one in languages) for size in sizes]
        return _milliseconds(middle), _growth(middle)

    _heading("The median language:", "Verb", *(title for one in interfaces for title in (one, "Growth")))
    for verb in _each(case.verb for case in seconds):
        table_row(verb, *(cell for interface in interfaces for cell in cells(interface, verb)))


def _against_peer(seconds: dict[Case, float], kilobytes: dict[tuple[str, int], float], sizes: list[int]) -> None:
    if languages := _each(case.language for case in seconds if case[:2] == ("command", "scan")):
        _heading("`scan` as a command:", "Language", "KB", "plagindex", "Growth", PEER, "Times as fast")
    for language in languages:
        ours = [seconds[Case("command", "scan", language, size)] for size in sizes]
        theirs = [seconds[case] for size in sizes if (case := Case(PEER, "scan", language, size)) in seconds]
        ratios = " / ".join(f"{peer / own:.1f}" for own, peer in zip(ours, theirs, strict=False))
        amounts = " / ".join(f"{kilobytes[language, size]:,.0f}" for size in sizes)
        table_row(language, amounts, _milliseconds(ours), _growth(ours), _milliseconds(theirs), ratios)


def _by_language(seconds: dict[Case, float], kilobytes: dict[tuple[str, int], float], size: int) -> None:
    """Through the API, because a command's start-up would hide the differences."""
    if languages := _each(case.language for case in seconds if case.interface == "api"):
        _heading(f"The API on the class of {size}:", "Language", "KB", *_BY_LANGUAGE)
    for language in languages:
        times = (_milliseconds([seconds[Case("api", verb, language, size)]]) for verb in _BY_LANGUAGE)
        table_row(language, f"{kilobytes[language, size]:,.0f}", *times)


def _heading(caption: str, *columns: str) -> None:
    print(f"\n{caption}\n")
    table_row(*columns)
    table_row(*["---"] * len(columns))


def _each(names: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(names))


def _milliseconds(times: list[float]) -> str:
    return " / ".join(f"{seconds * 1000:,.0f}" for seconds in times)


def _growth(times: list[float]) -> str:
    return f"{times[-1] / times[-2]:.1f}" if len(times) > 1 and times[-2] else ""
