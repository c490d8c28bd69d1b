"""Pointers, indices and references: one form for each thing that they can all reach."""

from indexer.languages.c.refining.brackets import with_brackets, without_brackets
from indexer.languages.kinds import NodeKind, NodeRole
from indexer.languages.node_sets import NodeSet


def refine_pointers(nodes: NodeSet) -> None:
    pointing = nodes.of("pointer_expression").being(NodeKind.UNARY)
    stars, addresses = pointing.starting(b"*"), pointing.starting(b"&")
    owners = without_brackets(nodes.of("field_expression").first_children())

    # `&a[i]` is `a + i`, and `&a[0]` is `a`.
    elements = nodes.of("subscript_expression").being(NodeKind.INDEX)
    zeros = nodes.of("number_literal").under("subscript_argument_list").spelled("0")
    firsts = zeros.parents().parents() & elements
    places = without_brackets(addresses.first_children()) & elements
    with_brackets(places).parents().become(NodeKind.WRAPPER)
    places.become(NodeKind.ADD)

    # `a[0]` is `*a`, and `*(a + i)` is `a[i]`.
    firsts.last_children().become(NodeKind.IGNORED)
    firsts.become(NodeKind.DEREFERENCE)
    (firsts & places).become(NodeKind.WRAPPER)
    sums = without_brackets(stars.first_children()).of("binary_expression").being(NodeKind.BINARY).with_operator("+")
    with_brackets(sums).parents().become(NodeKind.WRAPPER)
    sums.become(NodeKind.INDEX)
    zeros = sums.last_children().spelled("0")
    zeros.become(NodeKind.IGNORED)
    zeros.parents().become(NodeKind.DEREFERENCE)

    # `(*p).x` and `(&s)->x` are `p->x` and `s.x`, which read alike. `(a + i)->x` is `a[i].x`.
    (owners.of("pointer_expression") | owners.being(NodeKind.DEREFERENCE)).become(NodeKind.WRAPPER)
    owners.being(NodeKind.BINARY).with_operator("+").become(NodeKind.INDEX)
    (without_brackets((owners & addresses).first_children()) & (places - firsts)).become(NodeKind.INDEX)
    _follow_references(nodes, owners)


def _follow_references(nodes: NodeSet, owners: NodeSet) -> None:
    """A store through a reference is no dead store, and what a call may have set is no constant."""
    functions, names = nodes.of("function_definition"), nodes.of("identifier").being(NodeKind.VARIABLE)
    declared, uses = names.playing(NodeRole.DECLARED), names.playing(NodeRole.NONE)
    if references := declared.within(nodes.of("reference_declarator")):
        aliases = uses.named_like(references, within=functions)
        stores = with_brackets(aliases).first().under("assignment_expression update_expression")
        written = aliases.named_like(without_brackets(stores), within=functions)
        (written - owners - written.first().under("subscript_expression")).wrap(NodeKind.DEREFERENCE)
        bound = nodes.of("reference_declarator").under("init_declarator").next()
        (bound & uses).wrap(NodeKind.LENT)

    constants = nodes.of("type_qualifier").under("declaration").parents()
    values = nodes.being(NodeKind.NUMBER, NodeKind.STRING).last()
    plain = values.spelled('0 1 -1 ""').under("init_declarator").parents().first_children()
    plain |= declared.under("declaration")
    sizes = values.being(NodeKind.NUMBER).under("init_declarator argument_list initializer_list")
    sized = (sizes.parents() | sizes.first().parents().parents()).of("init_declarator").first_children()
    passed = uses.under("argument_list").named_like(plain - plain.within(constants))
    containers = (uses.first().under("subscript_expression field_expression")).named_like(sized | plain)
    (passed | containers).wrap(NodeKind.LENT)
