"""How projects in C and C++ lie on disk."""

import re

from indexer.languages.c.dialect import is_cpp
from indexer.languages.c.generated import why_left_out
from indexer.languages.conventions import Conventions, ManagedFolder

_INCLUDE = r"""(?m)^[ \t]*#[ \t]*include[ \t]*[<"][\w./+-]+[>"]"""
_FUNCTION = r"(?m)^[ \t]*(?:[\w:<>,]+[\s*&]+){1,5}[\w:]+\s*\([^;{}()]{0,300}\)\s*(?:const\s*)?\{"
_LINE_OF_CODE = r"^(?:[/*#]|(?:if|else|for|while|do|case|public|private)\b)|[;{}),\\](?:\s*/[/*].*)?$"
_HEAD = 20_000


def is_c_or_cpp(text: str) -> bool:
    """Notes that quote a program are mostly other lines."""
    text = text[:_HEAD]
    if "include" not in text or not (re.search(_INCLUDE, text) and re.search(_FUNCTION, text)):
        return False
    lines = list(filter(None, map(str.strip, re.sub(r"(?s)/\*.*?(\*/|\Z)", "", text).split("\n"))))
    return 4 * sum(bool(re.search(_LINE_OF_CODE, line[-300:])) for line in lines) >= 3 * len(lines)


CONVENTIONS = Conventions(
    resembles=lambda text: is_c_or_cpp(text) and not is_cpp(text),
    why_left_out=why_left_out,
    includes=lambda text: re.findall(r'(?m)^[ \t]*#[ \t]*include[ \t]*"(?:[^"\n]*/)?([^"/\n]+)"', text),
    project_files=frozenset(
        {"CMakeLists.txt", "Makefile", "makefile", "GNUmakefile", "meson.build", "configure.ac", "platformio.ini"}
        | {".cproject", "*.vcxproj", "*.sln", "*.cbp", "*.pro", "*.dev"}
    ),
    source_folders=frozenset({"src", "include"}),
    part_folders=frozenset({"test", "tests", "inc", "headers", "source", "sources"}),
    library_folders=frozenset({"lib", "libs", "third_party", "thirdparty", "external", "extern", "vendor", "deps"}),
    output_folders=frozenset(
        {"build", "out", "bin", "obj", "Debug", "Release", "x64", "cmake-build-debug", "cmake-build-release"}
    ),
    tool_folders=frozenset({".vs", ".ccls-cache"}),
    managed_folders=(
        ManagedFolder("CMakeFiles", own_folders=r"\d+\.\d+[\w.-]*|CMakeTmp|CMakeScratch|ShowIncludes"),
        ManagedFolder("_deps", own_folders=r".+-(?:src|build|subbuild)", title="libraries that CMake fetched"),
        ManagedFolder("vcpkg_installed", own_folders=r"vcpkg|(?:x|arm)\d*-[\w-]+", title="libraries from vcpkg"),
        ManagedFolder(".pio", own_folders="build|libdeps", title="libraries that PlatformIO fetched"),
    ),
    compiled_endings=frozenset({".o", ".obj", ".a", ".so", ".gch", ".pch", ".exe"}),
)
