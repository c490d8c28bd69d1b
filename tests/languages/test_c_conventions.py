import pytest

from indexer.languages.c.conventions import CONVENTIONS as C
from indexer.languages.cpp.conventions import CONVENTIONS as CPP

PROGRAM = '#include <stdio.h>\n\nint main(void)\n{\n    int new = 1; /* a::b */\n    printf("class A {", new);\n}\n'
IN_CPP = "#include <iostream>\n\nint main() {\n    std::cout << 1;\n}\n"
NOTES = "How to build\nRun make first\nThe program starts like this\nand then goes on\nas we saw in class\n"


@pytest.mark.parametrize(
    ("text", "expected"), [(PROGRAM, (True, False)), (IN_CPP, (False, True)), (NOTES + PROGRAM, (False, False))]
)
def test_code_is_known_without_its_ending(text, expected):
    assert (C.resembles(text), CPP.resembles(text)) == expected


def test_a_header_is_in_the_language_of_its_text():
    assert CPP.claims("a.h", "class Stack {\n int top;\n};")
    assert not CPP.claims("a.h", PROGRAM)


def test_a_generated_file_is_known_by_all_its_text():
    scanner = "int yy_get_next_buffer, YY_FLEX_MAJOR_VERSION, yy_accept, yy_try_NUL_trans;\n" + "yy_state++;\n" * 400
    own = "void f() {" + " total++;" * 50 + "}"
    assert C.why_left_out("scanner.c", scanner) == "written by flex"
    for text in (scanner + own, own + scanner, scanner + own + scanner, f"/* {scanner} */{own}"):
        assert not C.why_left_out("lex.yy.c", text)
