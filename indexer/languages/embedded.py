"""Code inside documents that have no grammar here: R Markdown, MATLAB's live scripts, a server's templates."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from indexer.languages.conventions import Embedded

ENDINGS = {**dict.fromkeys((".rmd", ".qmd", ".rnw"), "splus"), ".razor": "csharp", ".mlx": "matlab"}
"""Such a file is nothing but the code in it. Each has its usual language."""
PAGE_ENDINGS = (".php", ".phtml", ".razor")
"""Such a file may have a page's scripts beside its own code."""

ZIPPED = {".mlx": "matlab/document.xml"}
"""Such a file is a zip, and this member is its text."""

_LIVE_CODE = r'(?s)<w:pStyle w:val="code" ?/>.{0,200}?<!\[CDATA\[(.*?)(?:\]\]></w:t>|\Z)'
_OPENING = r"[ \t>]*+(?:`{3,}+ *+\{(?P<engine>\w++).*|<<.*>>=.*)"
_CLOSING = r"[ \t>]*+(?:`{3,}+|@)[ \t]*+"
_MEMBERS = r"(?m)^@(?:code|functions)(?=\s*+\{)"
_MOST_ENGINES = 12


def embedded_in(ending: str, text: str) -> Iterator[Embedded]:
    """Each on its own lines of the document, if that has lines."""
    if ending == ".mlx":
        paragraphs = re.findall(_LIVE_CODE, text)
        yield Embedded("matlab", "\n".join(paragraphs).replace("]]]]><![CDATA[>", "]]>"))
    elif ending != ".razor":
        yield from _chunks(text.split("\n"))
    elif found := re.search(_MEMBERS, text):
        members = re.split(r"(?m)(?<=^\})\s*+^<", text[found.end() :])[0]
        yield Embedded("csharp", "\n" * text.count("\n", 0, found.start()) + f"class Component{members}")


def _chunks(lines: Iterable[str]) -> Iterator[Embedded]:
    kept: dict[str, list[str]] = defaultdict(list)
    engine = ""
    for number, line in enumerate(lines):
        if opening := re.fullmatch(_OPENING, line):
            engine = (opening["engine"] or "r").lower()
        elif re.fullmatch(_CLOSING, line):
            engine = ""
        elif engine and (engine in kept or len(kept) < _MOST_ENGINES):
            kept[engine] += [""] * (number - len(kept[engine])) + [line]
    return (Embedded(engine, "\n".join(code) + "\n") for engine, code in kept.items())
