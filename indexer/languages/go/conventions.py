"""How Go projects lie on disk."""

import re

from indexer.languages.conventions import Conventions, ManagedFolder

_OF_A_GENERATOR = r"protoimpl\.|proto\.Register|grpc\.|gomock\.|mock\.Mock|_index\[|\bDBTX\b|q\.db\.|swag\.|\byyParse"
_LINES_FOR_EACH_MARK = 150
_HEAD = 20_000


def _resembles(text: str) -> bool:
    return bool(re.match(r"(?:\s++|//.*+|/\*(?s:.*?)\*/)*+package \w++[ \t]*+(?=\n)(?s:.*)\nfunc ", text[:_HEAD]))


def _why_left_out(_name: str, text: str) -> str:
    """The usual header counts only over code that is full of a generator's own names."""
    if "DO NOT EDIT" not in text or not re.search(r"(?m)^// Code generated .* DO NOT EDIT\.?$", text[:_HEAD]):
        return ""
    marks = len(re.findall(_OF_A_GENERATOR, re.sub(r"//.*", "", text)))
    return "generated code" if marks * _LINES_FOR_EACH_MARK > text.count("\n") else ""


CONVENTIONS = Conventions(
    resembles=_resembles,
    why_left_out=_why_left_out,
    project_files=frozenset({"go.mod", "go.work"}),
    source_folders=frozenset({"src"}),
    part_folders=frozenset({"cmd", "internal", "pkg", "testdata"}),
    library_folders=frozenset({"vendor"}),
    managed_folders=(
        ManagedFolder(
            "vendor", own_folders=r"[\w.-]+\.(?:com|org|net|io|in|dev|cloud|tools)", title="vendored modules"
        ),
    ),
    package_files=frozenset({"doc.go", "main.go"}),
)
