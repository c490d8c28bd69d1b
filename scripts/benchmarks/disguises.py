"""What a student can do to a Java file in a minute. The results parse, but need not compile."""

import random

import tree_sitter
import tree_sitter_java

_PARSER = tree_sitter.Parser(tree_sitter.Language(tree_sitter_java.language()))
_SIMPLE = ("expression_statement", "local_variable_declaration")


def _nodes(node):
    found = [node]
    for each in found:
        found += each.named_children
    return found


def _blocks(source):
    blocks = (node for node in _nodes(_PARSER.parse(source).root_node) if node.type == "block")
    return [[child for child in block.named_children if "comment" not in child.type] for block in blocks]


def _is_member(name):
    is_qualified = name.parent.type in ("method_invocation", "field_access")
    return is_qualified and name != name.parent.child_by_field_name("object")


def _variables(node):
    """In order of first mention."""
    names = (each for each in _nodes(node) if each.type == "identifier" and each.text[:1].islower())
    return list(dict.fromkeys(each.text for each in names if not _is_member(each)))


def _edited(source, edits):
    for start, stop, text in sorted(edits, reverse=True):
        source = source[:start] + text + source[stop:]
    return source


def _with_member(source, member):
    end = source.rfind(b"}")
    return source[:end] + member + b"\n" + source[end:]


def _before_each_statement(source, junk):
    statements = (statement for block in _blocks(source) for statement in block)
    return _edited(source, [(one.start_byte, one.start_byte, junk(one) + b"\n") for one in statements])


def renamed(source, rng):
    """Other names for variables and methods, and no comments."""
    nodes = _nodes(_PARSER.parse(source).root_node)
    binders = ("variable_declarator", "formal_parameter", "enhanced_for_statement", "method_declaration")
    bound = sorted({node.child_by_field_name("name").text for node in nodes if node.type in binders} - {b"main"})
    names = {name: b"v%d" % number for name, number in zip(bound, rng.sample(range(9999), len(bound)), strict=True)}
    edits = [(n.start_byte, n.end_byte, names[n.text]) for n in nodes if n.type == "identifier" and n.text in names]
    return _edited(source, edits + [(n.start_byte, n.end_byte, b"") for n in nodes if "comment" in n.type])


def idle_calls(source, rng):
    calls = (b"Math.abs(%d);", b"Integer.toString(%d);", b'System.err.append("".repeat(%d));', b"rest(%d);")
    junked = _before_each_statement(source, lambda _: rng.choice(calls) % rng.randrange(100))
    return _with_member(junked, b"static void rest(int turns) {}")


def calls_on_variables(source, rng):
    calls = (b"String.valueOf(%s);", b"Objects.hashCode(%s);", b'watch("step", %s);')
    junked = _before_each_statement(source, lambda one: rng.choice(calls) % rng.choice(_variables(one) or [b"0"]))
    return _with_member(junked, b"static void watch(String label, Object value) {}")


def counters(source, rng):
    writes = (b"tally[%d]++;", b"ticks += %d;", b"if (ticks < -%d) ticks = 0;")
    junked = _before_each_statement(source, lambda _: rng.choice(writes) % rng.randrange(1, 9))
    return _with_member(junked, b"static int ticks; static int[] tally = new int[9];")


def exchanged_statements(source, rng):
    """Every two neighbours that have no variable in common."""
    edits = []
    for block in _blocks(source):
        place = 0
        while place + 1 < len(block):
            one, other = block[place : place + 2]
            if one.type in _SIMPLE and other.type in _SIMPLE and set(_variables(one)).isdisjoint(_variables(other)):
                edits += [(one.start_byte, one.end_byte, other.text), (other.start_byte, other.end_byte, one.text)]
                place += 1
            place += 1
    return _edited(source, edits)


def extracted_methods(source, rng):
    """Half of the innermost blocks and of the other statements become methods."""
    edits, methods = [], []
    for block in _blocks(source):
        is_innermost = block and all(one.type in _SIMPLE for one in block)
        for part in [block] if is_innermost else ([one] for one in block if one.type == "expression_statement"):
            start, stop = part[0].start_byte, part[-1].end_byte
            if rng.random() < 0.5 and not any(start < end and begin < stop for begin, end, _ in edits):
                name, names = b"part%d" % len(methods), list(dict.fromkeys(v for one in part for v in _variables(one)))
                parameters = b", ".join(b"int " + each for each in names)
                methods.append(b"static void %s(%s) {\n%s\n}" % (name, parameters, source[start:stop]))
                edits.append((start, stop, b"%s(%s);" % (name, b", ".join(names))))
    return _with_member(_edited(source, edits), b"\n".join(methods))


DISGUISES = (idle_calls, calls_on_variables, counters, exchanged_statements, extracted_methods)


def disguised(source, disguise, seed):
    rng = random.Random(seed)
    return disguise(renamed(source, rng), rng)
