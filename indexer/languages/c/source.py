"""Where compilers of C and C++ accept more than the parser does."""

import re

from indexer.languages.c.dialect import is_cpp
from indexer.languages.c.macros import COMMENT, LITERAL
from indexer.languages.grammar import Comments

_NO_CODE = rf"{COMMENT}|{LITERAL}|\#[ \t]*include[^\n]*+".encode()
_OTHER_SPELLINGS = {
    b"<%": b"{",
    b"%>": b"}",
    b"<:": b"[",
    b":>": b"]",
    b"??<": b"{",
    b"??>": b"}",
    b"??(": b"[",
    b"??)": b"]",
    b"??!??!": b"||",
    b"??!": b"|",
    b"??-": b"~",
    b">?=": b"|=",
    b"<?=": b"&=",
    b">?": b"|",
    b"<?": b"&",
    b"->*": b"->",
    b"\xe2\x80\x9c": b'"',
    b"\xe2\x80\x9d": b'"',
    b"\xe2\x80\x98": b"  '",
    b"\xe2\x80\x99": b"'",
}
_BRACKETS = rb"\((?:[^()]++|\((?:[^()]++|\((?:[^()]++|\([^()]*+\))*+\))*+\))*+\)"
_UNKNOWN_TO_PARSER = (
    _NO_CODE
    + rb"""
    | (?P<blank>
        ^(?:<{7}|={7}|>{7}|\|{7})(?![<=>|])(?:[^\n;{}]*+$)?          # What git leaves in a conflict.
      | ^```\w*+\+*+$                                                # What a chat leaves around code.
      | [\x00-\x08\x0e-\x1f\x7f] | \xc2[\x85\xa0\xad] | \xe2\x80[\x80-\x8f\xa8-\xaf] | \xe3\x80\x80 | \xef\xbb\xbf
      | \b(?:__(?:global|device|host|shared|constant)__|_Complex|Q_OBJECT|WINAPI|CALLBACK|PROGMEM|APIENTRY)\b
      | <<<[^;<>]*+>>>
      | (?<=[\w'][ ])\.\.\.(?=\s++[\w']++\s*+:)\s++[\w']++           # A range of cases.
      | \binline(?=\s++friend\b) | \b(?:signals\s*+:|slots(?=\s*+:)|emit(?=[ ]\w))
      | \b(?:unsigned|signed|long)\s++(?=(?:long|int|char|double)\s*+\()
      | \b(?:PRI|SCN)[a-zX]\w{1,8}+\b | \bEND_TEST\b
    )
    | \b[A-Z_]{4,}+[ ]?\((?P<title>"[^"\n]*+"(?:,\s*+"[^"\n]*+")*+)(?=\)\s*+\{)      # A test's macro.
    | (?<![\w*&>][ ])(?<![*&:])(?P<loop>\b\w{1,20}?_(?:for_each|FOREACH)\w*+)(?=\s*+%b\s*+\{)
    | =[ ]?(?P<default>\{\})(?=[,)])
    | (?P<type>\b(?:__)?typeof(?:__)?\s*+%b)
    | \bva_arg\s*+\(\s*+\w++\s*+(?P<argument>,[\w\s*]++)
    | \bnew\s[\w\s:<>,]++(?P<stars>\*[\s*]*+)
    | \benum\s*+(?P<base>:[\w\s:]++)
    | (?P<operator>(?:(?<=\.)|(?<=->))operator\s*+(?:\(\s*+\)|[^\w\s(]++)|\boperator\s*+(?:\(\s++\)|\[\s++\]))
    | (?P<spelling>%b)(?!(?<=<:):)
    | \b(?P<keyword>new|delete|class|this|template|try|catch|throw|namespace|operator|private|public|friend|using
                   |virtual|explicit|mutable|typename|concept|requires|and|or|not|xor|compl)\b
    | \w++\s*+\(\s*+\w++(?:\s*+,\s*+\w++)*+\s*+\)(?P<old_parameters>(?:\s*+\w++[\s*]++\w[\w\s*,\[\]]*+;){1,20}+\s*+\{)
    | \w++
    """
    % (_BRACKETS, _BRACKETS, b"|".join(map(re.escape, _OTHER_SPELLINGS)))
)
"""Compiled on first use, which most runs never come to."""
_STATEMENT_HEAD = re.compile(rb"(?:if|while|switch|for)\b")


def in_common_syntax(source: bytes) -> bytes:
    """Without extensions, old forms and stray characters. In C, the keywords of C++ are names."""
    has_keywords = is_cpp(source.decode("latin-1"))

    def common(found: re.Match[bytes]) -> bytes:
        if (group := found.lastgroup) in (None, "fence"):
            return found[0]
        text, before = found[group], found[0][: found.start(group) - found.start()]
        blank = re.sub(rb".", b" ", text)
        if group == "keyword":
            return text if has_keywords or text in (b"and", b"or", b"not") else text[:-1] + b"_"
        if group == "spelling":
            return _OTHER_SPELLINGS[text].ljust(len(text))
        if group == "loop":
            return b"while" + blank[5:]
        if group == "default":
            return before + b"0 "
        if group == "type":
            return b"auto" + blank[4:]
        if group == "operator":
            return b"operate" + blank[7:]
        if group == "old_parameters":
            if _STATEMENT_HEAD.match(before):
                return found[0]
            head, _, names = before.partition(b"(")
            return head + b"(" + re.sub(rb"[^\n)]", b" ", names) + blank[:-1] + b"{"
        return before + blank

    return re.sub(_UNKNOWN_TO_PARSER, common, source, flags=re.MULTILINE | re.VERBOSE)


_IN_FUNCTION, _IN_CLASS = (b"void f() {", b"}"), (b"struct A {", b"};")
COMMENTS = Comments(
    line=b"//",
    block=(b"/*", b"*/"),
    documentation=b"/**",
    statement_end=b";",
    body_start=b"{",
    code_line=re.compile(
        rb"""
        .*[;{}]\s*+(?:/[/*].*)?$
        | [#.+&|?:(){}"'/] | << | >>
        | (?:\}\s*+)?(?:else\s++)?(?:if|for|while|switch|catch)\s*+\(
        | (?:else|do|try|(?:default|public|private|protected)\s*+:|case\s.*:)\s*+(?://.*)?$
        | (?:static|inline|void|int|struct|class|enum|union|typedef|template|namespace)\b[^.]*$
        | (?:[\w:<>\[\]]++[\s*&]++){0,3}[-\w.:<>\[\]*~]++
          (?:\s?\(|\s*+[-+*/]?=|\s*+<<|,\s*+$|,\s*+[-\w.]++[,)]).*(?<![.:])$
        """,
        re.VERBOSE,
    ),
    surroundings={
        "translation_unit": (b"", b""),
        "declaration_list": (b"", b""),
        "compound_statement": _IN_FUNCTION,
        "case_statement": (b"void f() { switch (a) { case 0:", b"}}"),
        "field_declaration_list": _IN_CLASS,
    },
)
