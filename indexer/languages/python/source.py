"""Where Python, or IPython, reads a file otherwise than the parser would."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress

from indexer.languages.grammar import Comments, Replacement
from indexer.languages.replacing import without_overlaps

# Spaces and marks that come with code pasted from a page, and letters that Python takes for plain ones.
_ODD = re.compile(
    "[\0\xa0\xad\u2000-\u200f\u202a-\u202f\u205f-\u206f\u3000\ufeff\uff21-\uff3a\uff41-\uff5a\U0001d400-\U0001d6a3]"
)
_EXECUTED = re.compile(r"""(?ams)^[ \t]*+(exec\(\s*+r?(""\"|''')(?:\\\n)?)(?:(?!\2).)*+(\2\s*+\))""")
_STORED = r"""(?ams)^((\w++) ?= ?r?(""\"|''')(?:\\\n)?)(?:(?!\3).)*+(\3\s*+^exec\(\2\))"""
_PACKED = (
    r"(?m)^exec\((?P<encoded>(?:\w++\.)?b64decode\()?"
    r"""(?P<literal>b?(?:'(?:\\.|[^\\'\n])++'|"(?:\\.|[^\\"\n])++"))(?(encoded)\)(?:\.decode\([^()\n]*+\))?)\)"""
)


def hidden_code(text: str) -> Iterator[Replacement]:
    found = []
    if "\0" in text or not text.isascii():
        plain = ((odd, unicodedata.normalize("NFKC", odd[0])) for odd in _ODD.finditer(text))
        found += [Replacement(*odd.span(), letter * (" " <= letter <= "z")) for odd, letter in plain]
    if "exec(" in text:
        found += [Replacement(*call.span(part), "") for call in _EXECUTED.finditer(text) for part in (1, 3)]
        found += [Replacement(*call.span(part), "") for call in re.finditer(_STORED, text) for part in (1, 4)]
        found += _packed_code(text)
    return without_overlaps(found)


def _packed_code(text: str) -> Iterator[Replacement]:
    """A program on one line, as a literal or in Base64."""
    import ast
    import base64
    import warnings

    for call in re.finditer(_PACKED, text):
        with suppress(SyntaxError, ValueError), warnings.catch_warnings(action="ignore"):
            value = ast.literal_eval(call["literal"])
            value = base64.b64decode(value) if call["encoded"] else value
            code = value if isinstance(value, str) else value.decode()
            yield Replacement(*call.span(), code.encode(errors="replace").decode())


_NO_CODE = (
    rb"\#[^\n]*+"
    rb'''|"""(?s:\\.|[^\\"]++|"(?!""))*+"""|"(?!"")(?s:\\.|[^"\\\n]++)*+"'''
    rb"""|'''(?s:\\.|[^\\']++|'(?!''))*+'''|'(?!'')(?s:\\.|[^'\\\n]++)*+'"""
)


def open_long_string(text: str) -> int | None:
    """Where a string in triple quotes begins that never ends."""
    if '"""' not in text and "'''" not in text:
        return None
    lexemes = re.finditer(_NO_CODE.decode() + "|(\"{3}|'{3})", text)
    return next((found.start() for found in lexemes if found[1]), None)


_MAGICS = rb"matplotlib|load_ext|reload_ext|autoreload|pip|conda|cd|ls|run|config|env|store|reset|tensorflow_version"
_MAGICS += rb"|mkdir|rm|cp|mv|cat|pwd|memit|lprun|mprun|sql|tensorboard|debug|xdel|who|whos"
_UNKNOWN_TO_PARSER = re.compile(
    _NO_CODE
    + rb"""
    | ^[ \t]*+(?P<timer>%%{1,2}(?:time(?:it)?|prun)(?:[ ]++-[nr][ ]*+\d++|[ ]++-[oq])*+)(?=[ ]++[^\s\#])
    | =[ ]*+(?P<value>(?:!(?!=)|%%(?=[a-z]))[^\n]++)
    | (?:^[ \t]*+(?=!(?!=)|%%(?:%b)\b) | ^(?=%%{1,2}[a-z]|[<=>|]{7}(?![<=>|])|(?:pip3?|conda)[ ]install[ ])
        | ^(?=\?{1,2}[\w.]++$|[\w.]++\?{1,2}$))(?P<line>(?:\\\n|[^\n])++)
    | ^(?P<prompt>(?:>>>|\.\.\.)[ ])
    """
    % _MAGICS,
    re.MULTILINE | re.VERBOSE,
)


_TYPE_DEFAULTS = re.compile(rb"(?m)^([ \t]*+(?:class|def) \w++)\[[^\[\]=\n]*+=[^\[\]\n]*+\]")


def _plain(match: re.Match[bytes]) -> bytes:
    if not (part := match.lastgroup):
        return match[0]
    text = match[part]
    plain = {
        "timer": b"pass;",
        "value": b"0#" + text[2:],
        "line": b"\n".join(line and b"#" + line[1:] for line in text.split(b"\n")),
        "prompt": b"",
    }[part]
    return match[0][: match.start(part) - match.start()] + plain.ljust(len(text))[: len(text)]


def in_plain_syntax(source: bytes) -> bytes:
    """IPython's magics, shell lines and git's conflict markers become comments. What `%time` runs stays code."""
    source = _UNKNOWN_TO_PARSER.sub(_plain, source).replace(b"\x1a", b" ")
    return _with_continued_lines(_TYPE_DEFAULTS.sub(lambda found: found[1].ljust(len(found[0])), source))


def _with_continued_lines(source: bytes) -> bytes:
    """Inside brackets any indentation is valid, but the parser ends a block where there is too little."""
    plain, line_ends, depth = bytearray(source), list[int](), 0
    for found in _PUNCTUATION.finditer(source):
        match found.lastgroup:
            case "opening":
                depth += 1
            case "end" if depth and b"#" not in source[source.rfind(b"\n", 0, found.start()) + 1 : found.start()]:
                line_ends.append(found.start())
            case "closing" if depth > 1:
                depth -= 1
            case "closing" | "statement":
                for place in line_ends if found.lastgroup == "closing" else ():
                    if source[place + 1 : place + 2] in (b" ", b"\t"):
                        plain[place : place + 2] = b"\\\n"
                    elif source[place - 1] in b"+-*/.=<>%&|dr":  # After an operator, with no byte to spare.
                        plain[place] = ord(" ")
                line_ends, depth = [], 0
    return bytes(plain)


_PUNCTUATION = re.compile(
    _NO_CODE
    + rb"""
    | (?P<quote>"{3}|'{3}|["']) | (?P<opening>[(\[{]) | (?P<closing>[)\]}])
    | ^[ \t]*+(?P<statement>(?:def|class|return|while|elif|try|import|raise)\b)
    | ^[ \t]*+(?P<header>(?:if|for|else|with|except)\b)
    | (?P<colon>:)(?!=) | (?<!\\)(?P<end>\n)
    """,
    re.MULTILINE | re.VERBOSE,
)


def without_open_ends(source: bytes) -> bytes:
    """A quote or bracket that is never closed, or a missing colon, would garble all that follows it."""
    mended, brackets, needs_colon = bytearray(source), list[int](), False

    def blank(*places: int) -> None:
        for place in places:
            mended[place] = ord(" ")

    for found in _PUNCTUATION.finditer(source):
        place = found.start()
        match found.lastgroup:
            case "quote":
                blank(*range(*found.span()))
            case "opening":
                brackets.append(place)
            case "closing" if brackets:
                brackets.pop()
            case "closing":
                blank(place)
            case "statement":
                blank(*brackets)
                brackets, needs_colon = [], found["statement"] not in (b"return", b"import", b"raise")
            case "header" | "colon" if not brackets:
                needs_colon = found.lastgroup == "header"
            case "end" if needs_colon and not brackets:
                if source[place + 1 : place + 2].isspace():  # The body's first line can spare a space.
                    mended[place : place + 2] = b":\n"
                needs_colon = False
    blank(*brackets)
    return bytes(mended)


_HOLDERS = """
    module block function_definition class_definition if_statement elif_clause else_clause for_statement
    while_statement try_statement except_clause finally_clause with_statement
"""
COMMENTS = Comments(
    line=b"#",
    quotes=(b'"""', b"'''"),
    body_start=b"def ",
    code_line=re.compile(
        rb"""
        (?:def|class|if|elif|else|for|while|try|except|finally|with|async)\b.*:(?:\s*+\#.*)?$
        | (?:return|raise|yield|assert|del|global|pass|break|continue|import)\b
        | from\s\S++\simport\s | print\s++["'] | if\s.*:\s*+\S
        | [\w.\[\]"']++(?:,\s*+[\w.\[\]]++)*+(?:\(|\[|\s*+[-+*/%|&]{0,2}=|:\s*+[\w\[\], ]++=)
        | [\#@.()\[\]{}"'] | [-\w.]++,$
        """,
        re.VERBOSE,
    ),
    surroundings=dict.fromkeys(_HOLDERS.split(), (b"", b"")),
)
