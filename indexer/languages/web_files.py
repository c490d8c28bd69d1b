"""Scripts and pages that tools write. They turn up beside code of any language, in its documentation and reports."""

import re

from indexer.languages.conventions import ManagedFolder

ENDINGS = (".js", ".mjs", ".cjs", ".html", ".htm")
PAGE_ENDINGS = (".html", ".htm")
_OWN_FILES = r".*\.(js|html?)"
_MARKS = {
    "generated documentation": "element-list package-list allclasses-frame.html doxygen.css searchindex.js "
    "search-index.js crates.js",
    "a generated test report": "jacoco-sessions.html coverage_html.js keybd_closed.png sort-arrow-sprite.png gcov.css",
}
GENERATED_SITES = tuple(
    ManagedFolder(mark, own_files=_OWN_FILES, mark=mark, title=title)
    for title, marks in _MARKS.items()
    for mark in marks.split()
)
REPORT_FOLDERS = frozenset({"reports", "site", "test-results", "surefire-reports", "dokka"})
"""Inside a build's output."""

_LONG_LINE = 500
_LARGER_THAN_HOMEWORK = 20_000
_LARGER_THAN_AN_EXERCISE = 6_000


def is_minified(text: str) -> bool:
    long_lines = [line for line in text.split("\n") if len(line) > _LONG_LINE]
    size = sum(map(len, long_lines))
    # A picture or a table in a string makes a long line too.
    return 2 * size > len(text) and 100 * sum(line.count("(") for line in long_lines) > size


def is_bundle(text: str) -> bool:
    return text.count("__webpack_require__") > 5 or text.count("parcelRequire") > 2 or text.count("__commonJS(") > 2


def is_a_library(text: str) -> bool:
    """By its size, a release's banner, and the wrapper that fits it to every kind of module loader."""
    if len(text) <= _LARGER_THAN_AN_EXERCISE:
        return False
    has_banner = re.search(r"(?is)/[*/].{0,300}?(\bv?\d+\.\d+\.\d+|licen[cs]e|\(c\)|copyright)", text[:600])
    if is_minified(text):
        return bool(has_banner) or len(text) > _LARGER_THAN_HOMEWORK
    return bool(has_banner) and len(text) > _LARGER_THAN_HOMEWORK and "define.amd" in text
