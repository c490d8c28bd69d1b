"""How Python projects lie on disk."""

import re

from indexer.languages.conventions import Conventions, ManagedFolder

_HEAD = 20_000
_BLOCK = r"(?m)^[ \t]*(?:def \w+\(.*\).*|class \w+(?:\(.*\))?|for [\w, ]+ in .+|while .+):[ \t]*\n\s*?^[ \t]+\S"
_LINE_OF_CODE = (
    r"[#@]|(?:import|return|raise|assert|yield|print|pass|break|continue|global)\b|from \S+ import "
    r"|(?:def|class|if|elif|else|for|while|try|except|finally|with)\b.*:|[\w.\[\], ]+[-+*/]?= ?\S|[\w.]+\(|[\])}\"']"
)
_LONG_STRING = r"""(?s)("{3}|'{3}).*?(\1|\Z)"""
_INSTALLED = r"RECORD|top_level\.txt|METADATA|PKG-INFO|installed-files\.txt"

# For each tool: a line that shows its hand, and the only functions that it writes.
_GENERATED = {
    "a Django migration": (r"^class Migration\(migrations\.Migration\):\n(?s:.*)^ +operations = \[", ""),
    "Django's start-up script": (r"^ *os\.environ\.setdefault\(.DJANGO_SETTINGS_MODULE.", "main"),
    "Django's settings": (r"^INSTALLED_APPS = [\[(](?s:.*)^ROOT_URLCONF = ", ""),
    "written by Qt's forms designer": (r"^class Ui_\w+(?:\(object\))?:\n +def setupUi\(", "setupUi retranslateUi"),
    "written by Qt's resource compiler": (r"^qt_resource_data = b?\"", "qInitResources qCleanupResources"),
    "written by the protocol buffer compiler": (r"^DESCRIPTOR = _descriptor(?:_pool)?\.", ""),
}
_HINTS = ("migrations.", "DJANGO_", "ROOT_URLCONF", "setupUi", "qt_resource_", "DESCRIPTOR")
_MOST_BRANCHES = 3
_LONGEST_TEST = 500_000


def _resembles(text: str) -> bool:
    """Notes that quote a function are mostly other lines."""
    text = text[:_HEAD]
    if not re.search(_BLOCK, text):
        return False
    lines = [line.strip()[:300] for line in re.sub(_LONG_STRING, "", text).split("\n") if line.strip()]
    return "```" not in text and 5 * sum(bool(re.match(_LINE_OF_CODE, line)) for line in lines) >= 4 * len(lines)


def _is_autograder_test(text: str) -> bool:
    """One literal, in the format of OK and Otter. They rewrite it as a student unlocks its cases."""
    found = re.match(r"\s*(?:OK_FORMAT = True\s+)?test = (?=\{)", text)
    return found is not None and len(text) <= _LONGEST_TEST and _is_test_literal(text[found.end() :].strip())


def _is_test_literal(text: str) -> bool:
    import ast
    import warnings

    try:
        with warnings.catch_warnings(action="ignore"):
            return {"name", "suites"} <= set(ast.literal_eval(text))
    except (SyntaxError, ValueError, TypeError, MemoryError, RecursionError):
        return False


def _why_left_out(_name: str, text: str) -> str:
    if _is_autograder_test(text):
        return "an autograder's test"
    if not any(word in text for word in _HINTS):
        return ""
    functions = set(re.findall(r"\bdef\s+(\w+)", text))
    if (
        re.search(r"(?m)^[ \t]*(?:for|while)\b.*:", text)
        or len(re.findall(r"(?m)^[ \t]*(?:el)?if\b", text)) > _MOST_BRANCHES
    ):
        return ""
    for title, (mark, own_functions) in _GENERATED.items():
        if functions <= set(own_functions.split()) and re.search(mark, text, re.MULTILINE):
            return title
    return ""


CONVENTIONS = Conventions(
    resembles=_resembles,
    interpreters=frozenset({"python", "pypy", "ipython"}),
    why_left_out=_why_left_out,
    build_scripts=r"setup\.py|noxfile\.py|conftest\.py",
    project_files=frozenset({"pyproject.toml", "setup.py", "setup.cfg", "requirements.txt", "Pipfile", "manage.py"}),
    source_folders=frozenset({"src"}),
    part_folders=frozenset({"test", "tests", "migrations", "notebooks", "scripts", "utils"}),
    library_folders=frozenset({"lib", "libs", "vendor", "_vendor", "third_party"}),
    output_folders=frozenset({"build", "dist"}),
    tool_folders=frozenset(
        {".ipynb_checkpoints", ".mypy_cache", ".pytest_cache", ".ruff_cache", ".eggs", ".spyproject"}
    ),
    managed_folders=(
        ManagedFolder(
            "venv",
            mark="pyvenv.cfg",
            own_folders=r"bin|Scripts|[Ll]ib(?:64)?|[Ii]nclude|share|etc|man",
            title="a virtual environment",
            records=_INSTALLED,
        ),
        ManagedFolder(
            "site-packages", own_folders=r".*", own_files=r".*", title="installed packages", records=_INSTALLED
        ),
    ),
    package_files=frozenset(
        {"__init__.py", "__main__.py", "conftest.py", "admin.py", "apps.py", "forms.py", "models.py", "serializers.py"}
        | {"tests.py", "urls.py", "views.py"}
    ),
    compiled_endings=frozenset({".pyc", ".pyo", ".pyd"}),
    bundle_endings=frozenset({".whl", ".egg"}),
)
