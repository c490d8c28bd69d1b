"""Everything that is particular to Java."""

import re

import tree_sitter_java

from indexer.analysis.grammar import Grammar
from indexer.analysis.kinds import Kind

_ODD_SPACES = "\x00\x1a\x85\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000"
_INVISIBLE = "\xad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff"
_CONFLICT_MARKER = r"\n(?:<{7}|={7}|>{7}|\|{7})(?![<=>|]).*"
_ODD_SPACE, _INVISIBLE_CHARACTER = re.compile(f"[{_ODD_SPACES}]"), re.compile(f"[{_INVISIBLE}]")
_QUOTED = re.compile(
    rb'''//[^\n]*|/\*.*?\*/|"""(?:\\.|[^\\])*?"""|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])'|"''', re.DOTALL
)


def _revealed(match: re.Match[str]) -> str:
    if match[0] == "\\\\":  # Consumed so that its second half starts no escape.
        return match[0]
    character = chr(int(match[1], 16)) if match[1] else match[0][0]
    if _INVISIBLE_CHARACTER.match(character):
        return ""
    return "\n" if character == "\r" else _ODD_SPACE.sub(" ", character)


def _without_open_quotes(source: bytes) -> bytes:
    """The parser lets a string run over line ends, so one missing quote would swap code and strings from there on."""
    return _QUOTED.sub(lambda match: b" " if match[0] == b'"' else match[0], source)


JAVA = Grammar(
    tree_sitter=tree_sitter_java.language,
    kinds={
        Kind.VARIABLE: "identifier",
        Kind.NUMBER: "decimal_integer_literal hex_integer_literal octal_integer_literal binary_integer_literal"
        " decimal_floating_point_literal hex_floating_point_literal",
        Kind.CHARACTER: "character_literal",
        Kind.STRING: "string_literal",
        Kind.TRUE: "true",
        Kind.FALSE: "false",
        Kind.NULL: "null_literal",
        Kind.THIS: "this super",
        Kind.IF: "if_statement ternary_expression",
        Kind.LOOP: "while_statement",
        Kind.FOR: "for_statement",
        Kind.DO: "do_statement",
        Kind.EACH: "enhanced_for_statement",
        Kind.SWITCH: "switch_expression",
        Kind.CASE: "switch_label",
        Kind.RETURN: "return_statement yield_statement",
        Kind.BREAK: "break_statement",
        Kind.CONTINUE: "continue_statement",
        Kind.THROW: "throw_statement",
        Kind.TRY: "try_statement try_with_resources_statement",
        Kind.CATCH: "catch_clause",
        Kind.LAMBDA: "lambda_expression",
        Kind.INDEX: "array_access",
        Kind.NEW_ARRAY: "array_creation_expression",
        Kind.LIST: "array_initializer",
        Kind.TYPE_TEST: "instanceof_expression",
        Kind.ASSIGN: "assignment_expression",
        Kind.BINARY: "binary_expression",
        Kind.UNARY: "unary_expression update_expression",
        Kind.COMMENT: "line_comment block_comment",
        Kind.IMPORT: "import_declaration",
        Kind.IGNORED: "package_declaration module_declaration throws superclass super_interfaces extends_interfaces"
        " permits type_parameters dimensions catch_type receiver_parameter assert_statement"
        " annotation_type_body",
        Kind.ANNOTATION: "annotation marker_annotation",
        Kind.MODIFIERS: "modifiers",
        Kind.CLASS: "class_declaration interface_declaration enum_declaration record_declaration"
        " annotation_type_declaration",
        Kind.CLASS_BODY: "class_body interface_body enum_body enum_body_declarations",
        Kind.METHOD: "method_declaration constructor_declaration compact_constructor_declaration",
        Kind.FIELD: "field_declaration constant_declaration",
        Kind.INITIALISER: "static_initializer enum_constant",
        Kind.PARAMETER: "formal_parameter catch_formal_parameter spread_parameter inferred_parameters type_pattern"
        " record_pattern_component",
        Kind.DECLARATOR: "variable_declarator resource",
        Kind.BLOCK: "block constructor_body switch_block program",
        Kind.STATEMENT: "expression_statement local_variable_declaration resource_specification",
        Kind.WRAPPER: "parenthesized_expression cast_expression",
        Kind.INVOCATION: "method_invocation",
        Kind.ARGUMENTS: "argument_list",
        Kind.REFERENCE: "method_reference",
        Kind.ACCESS: "field_access",
        Kind.CREATION: "object_creation_expression",
        Kind.TYPE: "integral_type floating_point_type boolean_type void_type array_type generic_type"
        " scoped_type_identifier annotated_type",
        Kind.TYPE_NAME: "type_identifier",
        Kind.TYPE_ARGUMENTS: "type_arguments",
        Kind.LABELLED: "labeled_statement",
    },
    operators={
        "++": Kind.INCREMENT,
        "--": Kind.DECREMENT,
        "!": Kind.NOT,
        "~": Kind.COMPLEMENT,
        "&&": Kind.AND,
        "||": Kind.OR,
        "==": Kind.EQUAL,
        "!=": Kind.UNEQUAL,
        "<": Kind.LESS,
        "<=": Kind.AT_MOST,
        ">": Kind.GREATER,
        ">=": Kind.AT_LEAST,
        "+": Kind.ADD,
        "-": Kind.SUBTRACT,
        "*": Kind.MULTIPLY,
        "/": Kind.DIVIDE,
        "%": Kind.REMAINDER,
        "&": Kind.BIT_AND,
        "|": Kind.BIT_OR,
        "^": Kind.BIT_XOR,
        "<<": Kind.SHIFT_LEFT,
        ">>": Kind.SHIFT_RIGHT,
        ">>>": Kind.SHIFT_RIGHT,
    },
    hidden_characters=re.compile(rf"\\\\|\\u+([0-9a-fA-F]{{4}})|[{_ODD_SPACES}{_INVISIBLE}]|{_CONFLICT_MARKER}"),
    hidden_signs=("\\u", "\x00", "\x1a", "<<<<<<<", "\n=======", ">>>>>>>", "|||||||"),
    revealed=_revealed,
    mended=_without_open_quotes,
    stock_comments=(
        "To change this license header choose License Headers in Project Properties",
        "To change this template file choose Tools Templates and open the template in the editor",
        "To change this template choose Tools Templates",
        "To change this template use File Settings File Templates",
        "To change body of generated methods choose Tools Templates",
        "To change body of implemented methods use File Settings",
        "Click nbfs nbhost SystemFileSystem Templates Licenses license default txt to change this license",
        "Click nbfs nbhost SystemFileSystem Templates Classes Main java to edit this template",
        "Templates Classes Class java to edit",
        "param args the command line arguments",
        "TODO code application logic here",
        "TODO Auto generated method stub",
        "TODO Auto generated constructor stub",
        "TODO Auto generated catch block",
        "Created by IntelliJ IDEA",
        "Created with IntelliJ IDEA",
        "TIP To b Run b code press shortcut actionId Run or click the icon",
        "icon src AllIcons Actions Execute icon in the gutter",
    ),
    private_modifier="private",
    exported_modifiers="public publicfinal publicabstract publicsynchronized",
    entry_points="main",
    callbacks="run call compare compareTo toString equals hashCode clone close iterator hasNext next accept apply test"
    " get actionPerformed paint paintComponent start",
    generated_methods="equals hashCode initComponents",
    generated_calls="getInstalledLookAndFeels",
    input_calls="read readLine nextToken hasMoreTokens hasMoreElements nextLine nextInt nextLong nextDouble"
    " parseInt parseLong parseDouble parseFloat StringTokenizer BufferedReader InputStreamReader"
    " DataInputStream FileInputStream FileReader",
    text_calls="StringBuilder StringBuffer String append appendCodePoint toString isDigit isWhitespace pow"
    " next valueOf printStackTrace RuntimeException InputMismatchException",
    boxes="Optional Integer Long Double Float Boolean Character Objects",
    boxing_calls="of ofNullable valueOf requireNonNull",
    unboxing_calls="get orElseThrow intValue longValue doubleValue floatValue booleanValue charValue",
)
