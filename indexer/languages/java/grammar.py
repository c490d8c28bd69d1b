"""Java's syntax."""

import re

import tree_sitter_java

from indexer.languages.grammar import Grammar
from indexer.languages.kinds import NodeKind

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


GRAMMAR = Grammar(
    tree_sitter=tree_sitter_java.language,
    kinds={
        NodeKind.VARIABLE: "identifier",
        NodeKind.NUMBER: "decimal_integer_literal hex_integer_literal octal_integer_literal binary_integer_literal"
        " decimal_floating_point_literal hex_floating_point_literal",
        NodeKind.CHARACTER: "character_literal",
        NodeKind.STRING: "string_literal",
        NodeKind.TRUE: "true",
        NodeKind.FALSE: "false",
        NodeKind.NULL: "null_literal",
        NodeKind.THIS: "this super",
        NodeKind.IF: "if_statement ternary_expression",
        NodeKind.LOOP: "while_statement",
        NodeKind.FOR: "for_statement",
        NodeKind.DO: "do_statement",
        NodeKind.EACH: "enhanced_for_statement",
        NodeKind.SWITCH: "switch_expression",
        NodeKind.CASE: "switch_label",
        NodeKind.RETURN: "return_statement yield_statement",
        NodeKind.BREAK: "break_statement",
        NodeKind.CONTINUE: "continue_statement",
        NodeKind.THROW: "throw_statement",
        NodeKind.TRY: "try_statement try_with_resources_statement",
        NodeKind.CATCH: "catch_clause",
        NodeKind.LAMBDA: "lambda_expression",
        NodeKind.INDEX: "array_access",
        NodeKind.NEW_ARRAY: "array_creation_expression",
        NodeKind.LIST: "array_initializer",
        NodeKind.TYPE_TEST: "instanceof_expression",
        NodeKind.ASSIGN: "assignment_expression",
        NodeKind.BINARY: "binary_expression",
        NodeKind.UNARY: "unary_expression update_expression",
        NodeKind.COMMENT: "line_comment block_comment",
        NodeKind.IMPORT: "import_declaration",
        NodeKind.IGNORED: "package_declaration module_declaration throws superclass super_interfaces extends_interfaces"
        " permits type_parameters dimensions catch_type receiver_parameter assert_statement"
        " annotation_type_body",
        NodeKind.ANNOTATION: "annotation marker_annotation",
        NodeKind.MODIFIERS: "modifiers",
        NodeKind.CLASS: "class_declaration interface_declaration enum_declaration record_declaration"
        " annotation_type_declaration",
        NodeKind.CLASS_BODY: "class_body interface_body enum_body enum_body_declarations",
        NodeKind.METHOD: "method_declaration constructor_declaration compact_constructor_declaration",
        NodeKind.FIELD: "field_declaration constant_declaration",
        NodeKind.INITIALISER: "static_initializer enum_constant",
        NodeKind.PARAMETER: "formal_parameter catch_formal_parameter spread_parameter inferred_parameters type_pattern"
        " record_pattern_component",
        NodeKind.DECLARATOR: "variable_declarator resource",
        NodeKind.BLOCK: "block constructor_body switch_block program",
        NodeKind.STATEMENT: "expression_statement local_variable_declaration resource_specification",
        NodeKind.WRAPPER: "parenthesized_expression cast_expression",
        NodeKind.INVOCATION: "method_invocation",
        NodeKind.ARGUMENTS: "argument_list",
        NodeKind.REFERENCE: "method_reference",
        NodeKind.ACCESS: "field_access",
        NodeKind.CREATION: "object_creation_expression",
        NodeKind.TYPE: "integral_type floating_point_type boolean_type void_type array_type generic_type"
        " scoped_type_identifier annotated_type",
        NodeKind.TYPE_NAME: "type_identifier",
        NodeKind.TYPE_ARGUMENTS: "type_arguments",
        NodeKind.LABELLED: "labeled_statement",
    },
    operators={
        "++": NodeKind.INCREMENT,
        "--": NodeKind.DECREMENT,
        "!": NodeKind.NOT,
        "~": NodeKind.COMPLEMENT,
        "&&": NodeKind.AND,
        "||": NodeKind.OR,
        "==": NodeKind.EQUAL,
        "!=": NodeKind.UNEQUAL,
        "<": NodeKind.LESS,
        "<=": NodeKind.AT_MOST,
        ">": NodeKind.GREATER,
        ">=": NodeKind.AT_LEAST,
        "+": NodeKind.ADD,
        "-": NodeKind.SUBTRACT,
        "*": NodeKind.MULTIPLY,
        "/": NodeKind.DIVIDE,
        "%": NodeKind.REMAINDER,
        "&": NodeKind.BIT_AND,
        "|": NodeKind.BIT_OR,
        "^": NodeKind.BIT_XOR,
        "<<": NodeKind.SHIFT_LEFT,
        ">>": NodeKind.SHIFT_RIGHT,
        ">>>": NodeKind.SHIFT_RIGHT,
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
