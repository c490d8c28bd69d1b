"""Casts that look like calls, operators that are calls, and the many ways to print and to read."""

import re

from indexer.languages.c.refining.brackets import without_brackets
from indexer.languages.kinds import NodeKind, NodeRole
from indexer.languages.node_sets import NodeSet

_CASTS = "static_cast dynamic_cast const_cast reinterpret_cast long short signed unsigned"
_SYNONYMS = {
    "printf": "puts putchar printf_s",
    "scanf": "scanf_s",
    "fprintf": "fprintf_s",
    "size": "length",
    "push_back": "emplace_back",
    "push_front": "emplace_front",
    "abs": "fabs fabsf labs llabs",
    "min": "fmin",
    "max": "fmax",
    "sqrt": "sqrtf sqrtl",
    "pow": "powf powl",
    "begin": "cbegin",
    "end": "cend",
}
_USUAL_NAME = {name: usual for usual, names in _SYNONYMS.items() for name in names.split()}
_OTHER_NAMES = " ".join(_USUAL_NAME)
_LAYOUT = re.compile(r"""%[-+ #\d.*]*[hlLzjtI\d]*[a-zA-Z]|\\[nrt]|["\s]|[^\x00-\x7f]""")


def refine_calls(nodes: NodeSet) -> None:
    called = nodes.playing(NodeRole.CALLED)
    names = called.being(NodeKind.VARIABLE)
    library = names - names.named_like(nodes.playing(NodeRole.METHOD_NAME))
    members = library.of("field_identifier")
    _drop_casts(nodes, library - members)
    library.spelled(_OTHER_NAMES).respell(lambda name: _USUAL_NAME.get(name, name))

    pairs = (library - members).spelled("make_pair make_tuple")
    pairs.become(NodeKind.IGNORED)
    _arguments(pairs).become(NodeKind.LIST)
    _arguments(pairs).parents().become(NodeKind.WRAPPER)
    elements = members.spelled("at").parents().of("field_expression")
    elements.last_children().become(NodeKind.IGNORED)
    (elements | elements.next()).become(NodeKind.WRAPPER)
    elements.parents().become(NodeKind.INDEX)

    for keyword in ("new", "delete", "co_await", "gnu_asm"):
        operators = nodes.of(f"{keyword}_expression")
        operators.become(NodeKind.NEW if keyword == "new" else NodeKind.CALL)
        operators.spell(keyword)
    _print_and_read(nodes, library - members)


def _arguments(names: NodeSet) -> NodeSet:
    """The lists that follow the names, with any `std::` before them and template arguments after."""
    templates = names.under("template_function")
    names = (names - templates) | templates.parents()
    return (names | names.under("qualified_identifier").parents()).next().of("argument_list")


def _drop_casts(nodes: NodeSet, names: NodeSet) -> None:
    aliases = nodes.of("type_identifier").under("type_definition alias_declaration")
    aliases = aliases.under("alias_declaration") | aliases.last()
    bracketed = nodes.of("parenthesized_expression").under("call_expression").first_children()
    moves = names.under("qualified_identifier template_function").spelled("move forward")
    casts = moves | names.spelled(_CASTS) | (names | bracketed.of("identifier")).named_like(aliases)
    types = nodes.of("primitive_type").under("call_expression") | (casts & bracketed).parents()
    arguments = (_arguments(casts) | types.next()).first_children().last().parents()
    (arguments | arguments.parents()).become(NodeKind.WRAPPER)
    arguments.previous().become(NodeKind.TYPE)


def _print_and_read(nodes: NodeSet, functions: NodeSet) -> None:
    """`cout << "Sum " << n << endl` is `printf("Sum %d\\n", n)`, and `cin >> n` is `scanf("%d", &n)`."""
    standard = _arguments(functions.spelled("fprintf fscanf")).first_children().spelled("stdin stdout stderr")
    standard.become(NodeKind.IGNORED)
    without_brackets(standard.parents().previous()).respell(lambda name: name.rpartition(":")[2][1:])
    items = _arguments(functions.spelled("printf fprintf")).children() - standard
    targets = _arguments(functions.spelled("scanf fscanf")).children() - standard
    targets.of("pointer_expression").starting(b"&").become(NodeKind.LENT)
    targets.of("binary_expression").with_operator("+").become(NodeKind.INDEX)
    items |= targets

    operations = nodes.of("binary_expression")
    if shifts := operations.with_operator("<< >>"):
        consoles = nodes.of("identifier").spelled("cout cerr clog cin")
        beginnings = consoles | consoles.under("qualified_identifier").parents() | nodes.of("expression_statement")
        shifts = shifts.at_start_of(beginnings)
        for mark, name in ("<<", "printf"), (">>", "scanf"):
            chain = shifts.with_operator(mark)
            whole, streams = chain - chain.first_children(), consoles.within(chain.first_children() - chain)
            streams |= consoles & chain.first_children()
            chain.become(NodeKind.WRAPPER)
            whole.become(NodeKind.CALL)
            whole.spell(f"f{name}")
            whole.at_start_of(streams | streams.parents()).become(NodeKind.INVOCATION)
            streams.play(NodeRole.CALLED)
            streams.spell(name)
            items |= chain.last_children()
        shifts.with_operator(">>").last_children().wrap(NodeKind.LENT)

    texts = items.of("string_literal concatenated_string char_literal").being(NodeKind.STRING, NodeKind.NUMBER)
    texts.become(NodeKind.STRING)
    texts.respell(lambda text: '"{}"'.format(_LAYOUT.sub("", text.strip("'"))))
    layout = items.spelled('"" endl std::endl flush std::flush fixed std::fixed')
    layout |= _arguments(functions.spelled("setw setprecision setfill")).parents() & items
    layout.become(NodeKind.IGNORED)
