"""Rules about the source that import-linter cannot check."""

import ast
import re
from collections import defaultdict
from pathlib import Path

ROOT = Path(__file__).parents[1]
SOURCES = [
    path
    for folder in ("indexer", "mappings", "queries")
    for path in sorted((ROOT / folder).rglob("*"))
    if path.suffix in (".py", ".js", ".css", ".html", ".json")
]


def test_only_its_own_folder_names_java():
    lists_of_languages = {ROOT / "indexer/languages" / name for name in ("registry.py", "notebook/cells.py")}
    naming = [
        f"{path.relative_to(ROOT)}:{number}"
        for path in SOURCES
        if not path.is_relative_to(ROOT / "indexer/languages/java") and path not in lists_of_languages
        for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1)
        if re.search("java(?!script)", line, re.IGNORECASE)
    ]
    assert naming == []
    registry = (ROOT / "indexer/languages/registry.py").read_text(encoding="utf-8")
    assert len(re.findall("java(?!script)", registry, re.IGNORECASE)) <= 2, "One import, and one entry in the list."


def test_no_two_public_classes_have_one_name():
    places = defaultdict(list)
    for path in SOURCES:
        for node in ast.parse(path.read_bytes()).body if path.suffix == ".py" else ():
            if isinstance(node, ast.ClassDef) and not node.name.startswith("_"):
                places[node.name].append(str(path.relative_to(ROOT)))
    assert {name: paths for name, paths in places.items() if len(paths) > 1} == {}
