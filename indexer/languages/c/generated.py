"""Knows the files that a tool wrote, and the libraries that come as one file."""

import re
from typing import NamedTuple


class _Known(NamedTuple):
    """Its own names run through all of it. A stretch without them is somebody else's code, and then all is read."""

    title: str
    symbols: str
    """It has all of them."""
    mark: str
    fewest_statements: int
    longest_stretch: int
    """In statements without a mark."""
    never: str = r"(?!)"


_LOOP = r"\b(?:for|while|goto)\b"
_KNOWN = (
    _Known("written by flex", "yy_get_next_buffer YY_FLEX_MAJOR_VERSION yy_accept yy_try_NUL_trans", "yy|YY", 300, 40),
    _Known("written by Bison", "yydefact YYBISON yypact yytranslate yyerrlab", "yy|YY", 150, 40),
    _Known("written by Qt's moc", "Q_MOC_OUTPUT_REVISION qt_static_metacall", r"\b_\w|qt_|Q[MT]", 10, 8, _LOOP),
    _Known("written by Qt's rcc", "qRegisterResourceData qt_resource_struct", r"qt_|QT_|Resource", 5, 5, _LOOP),
    _Known(
        "written by Qt Designer",
        "retranslateUi setupUi QT_BEGIN_NAMESPACE",
        r"->|\bQ[A-Z]|\.(?:set|add)",
        3,
        8,
        rf"{_LOOP}|\b(?:switch|return)\b|\bif\s*\((?!\w+->objectName)",
    ),
    _Known("the library Catch2", "CATCH_CONFIG_MAIN INTERNAL_CATCH_TESTCASE", "Catch|CATCH", 800, 300),
    _Known("the library doctest", "DOCTEST_VERSION_MAJOR DOCTEST_CONFIG_IMPLEMENT", "doctest|DOCTEST", 1000, 150),
    _Known("the library JSON for Modern C++", "NLOHMANN_BASIC_JSON_TPL json_pointer", "JSON|json", 1000, 150),
    _Known("the library stb_image", "stbi_load_from_memory stbi__context", "stb|STB", 2000, 150),
    _Known("the library stb_image_write", "stbi_write_png stbi__write_context", "stb|STB", 400, 100),
    _Known("the library stb_truetype", "stbtt_InitFont stbtt_fontinfo STBTT_DEF", "stb|STB", 1000, 100),
    _Known("written by glad", "GLADloadproc gladLoadGLLoader", "glad|GL", 500, 60),
)
_LONGEST_END = 10
"""In statements before the first mark, and after the last."""


def why_left_out(_name: str, text: str) -> str:
    for known in _KNOWN:
        if all(symbol in text for symbol in known.symbols.split()) and _is_all(known, text):
            return known.title
    return ""


def _is_all(known: _Known, text: str) -> bool:
    code = re.sub(r"""(?s)//[^\n]*|/\*.*?(?:\*/|\Z)|"(?:[^"\\\n]|\\.)*+"|'\\?.'""", " ", text)
    stretches = [stretch.count(";") for stretch in re.split(known.mark, code)]
    return (
        all(symbol in code for symbol in known.symbols.split())
        and known.fewest_statements <= sum(stretches) <= 4 * len(stretches)
        and max(stretches) <= known.longest_stretch
        and max(stretches[0], stretches[-1]) <= _LONGEST_END
        and not re.search(known.never, code)
    )
