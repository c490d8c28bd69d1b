"""How Kotlin projects lie on disk."""

import re

from indexer.languages.conventions import Conventions
from indexer.languages.resemblance import is_braced_code

_FUNCTION = r"(?m)^[ \t]*(?:\w+ ){0,2}fun [\w.<> ]+\(.*[{=(]"
_HEAD = 20_000


def _package_of(text: str) -> tuple[str, ...]:
    declared = re.search(r"(?m)^package[ \t]+([\w.]+)", text[:_HEAD])
    return tuple(declared[1].split(".")) if declared else ()


CONVENTIONS = Conventions(
    resembles=lambda text: is_braced_code(text, _FUNCTION),
    interpreters=frozenset({"kotlin", "kscript"}),
    package_of=_package_of,
    build_scripts=r".*\.gradle\.kts",
    project_files=frozenset({"pom.xml", "build.gradle", "build.gradle.kts", "settings.gradle", "settings.gradle.kts"}),
    source_folders=frozenset({"src"}),
    top_packages=frozenset({"com", "org", "net", "edu"}),
    part_folders=frozenset({"test", "androidTest", "gradle", "buildSrc"}),
    output_folders=frozenset({"build", "out", "target", "bin"}),
    tool_folders=frozenset({".kotlin"}),
    compiled_endings=frozenset({".class", ".kotlin_module"}),
    bundle_endings=frozenset({".jar", ".aar", ".apk"}),
)
