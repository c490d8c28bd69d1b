"""How Kotlin projects lie on disk."""

import re

from indexer.languages.conventions import Conventions
from indexer.languages.resemblance import is_braced_code
from indexer.languages.scaffolds import Scaffold, why_scaffold

_FUNCTION = r"(?m)^[ \t]*(?:\w+ ){0,2}fun [\w.<> ]+\(.*[{=(]"
_HEAD = 20_000
_SCAFFOLDS = (
    Scaffold("Android Studio", "addition_isCorrect|2 + 2", 260, 3),
    Scaffold("Android Studio", "useAppContext|targetContext", 600, 5),
    Scaffold("Android Studio", "DarkColorScheme|LightColorScheme|isSystemInDarkTheme|MaterialTheme(", 2_000, 16),
    Scaffold("Android Studio", "Purple80|PurpleGrey80|Pink40", 500, 12),
    Scaffold("Android Studio", "Typography(|bodyLarge|FontFamily.Default", 600, 3),
    Scaffold("Android Studio", 'GreetingPreview|"Hello $name!"|setContent', 1_400, 16),
)


def _package_of(text: str) -> tuple[str, ...]:
    declared = re.search(r"(?m)^package[ \t]+([\w.]+)", text[:_HEAD])
    return tuple(declared[1].split(".")) if declared else ()


CONVENTIONS = Conventions(
    resembles=lambda text: is_braced_code(text, _FUNCTION),
    interpreters=frozenset({"kotlin", "kscript"}),
    package_of=_package_of,
    why_left_out=lambda _name, text: why_scaffold(text, _SCAFFOLDS),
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
