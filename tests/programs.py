"""Random Java programs, and the same program written down in several disguises."""

import random
from dataclasses import dataclass

_CALLS = ("Math.max", "Math.min", "Math.floorMod", "Integer.compare", "Integer.rotateLeft", "Math.addExact")
_OPPOSITE = {"<": ">=", "==": "!=", ">": "<="}


def _expression(rng, depth):
    roll = rng.random()
    if depth == 0 or roll < 0.2:
        return ("variable", rng.randrange(4)) if rng.random() < 0.7 else ("number", rng.randrange(2, 500))
    if roll < 0.35:
        return ("element", _expression(rng, depth - 1))
    operator = rng.choice(_CALLS if roll < 0.5 else "+-*/%&^")
    return (operator, _expression(rng, depth - 1), _expression(rng, depth - 1))


def _statement(rng, depth):
    roll = rng.random() if depth else 1
    if roll < 0.25:
        condition = (rng.choice(list(_OPPOSITE)), _expression(rng, 1), _expression(rng, 1))
        return ("if", condition, _block(rng, depth - 1, 1), _block(rng, depth - 1, rng.randrange(2)))
    if roll < 0.45:
        return ("for", depth, _expression(rng, 1), _block(rng, depth - 1, 2))
    return (rng.choice(("=", "+=", "-=", "print")), rng.randrange(4), _expression(rng, 2))


def _block(rng, depth, length):
    return [_statement(rng, depth) for _ in range(length)]


def methods(seed, count=3, statements=5):
    rng = random.Random(seed)
    return [(f"step{seed}x{number}", _block(rng, 2, statements)) for number in range(count)]


@dataclass
class Style:
    rename: bool = False
    one_line: bool = False
    comments: bool = False
    reorder: bool = False
    dead_code: bool = False
    while_loops: bool = False
    flip_branches: bool = False
    extract_variables: bool = False
    extract_constants: bool = False
    extract_methods: bool = False


class _Writer:
    def __init__(self, style):
        self.style, self.members, self.serial = style, [], 0
        self.names = ["red", "green", "blue", "grey", "table"] if style.rename else ["a", "b", "c", "d", "cells"]

    def fresh(self, stem):
        self.serial += 1
        return f"{stem}{self.serial}"

    def expression(self, node):
        kind, *parts = node
        if kind == "variable":
            return self.names[parts[0]]
        if kind == "number":
            if not self.style.extract_constants:
                return str(parts[0])
            self.members.append(f"static final int {(name := self.fresh('LIMIT'))} = {parts[0]};")
            return name
        texts = [self.expression(part) for part in parts]
        if kind == "element":
            return f"{self.names[4]}[{texts[0]}]"
        return f"{kind}({texts[0]}, {texts[1]})" if kind in _CALLS else f"({texts[0]} {kind} {texts[1]})"

    def block(self, statements):
        return "".join(self.noise() + self.statement(statement) for statement in statements)

    def noise(self):
        name = self.fresh("spare")
        dead = f"int {name} = {self.names[0]} + 7; {name}++; if (false) {{ System.exit({self.serial}); }}\n"
        return dead * self.style.dead_code + f"/* remark {self.serial} */\n" * self.style.comments

    def statement(self, node):
        style, kind = self.style, node[0]
        if kind == "if":
            (operator, left, right), yes, no = node[1:]
            if style.flip_branches and no:
                operator, yes, no = _OPPOSITE[operator], no, yes
            head = f"if ({self.expression(left)} {operator} {self.expression(right)}) {{\n{self.block(yes)}}}"
            return head + (f" else {{\n{self.block(no)}}}\n" if no else "\n")
        if kind == "for":
            counter = self.fresh("turn") if style.rename or style.while_loops else f"i{node[1]}"
            bound, body = self.expression(node[2]), self.block(node[3])
            if style.while_loops:
                return f"int {counter} = 0;\nwhile ({bound} > {counter}) {{\n{body}{counter} = {counter} + 1;\n}}\n"
            return f"for (int {counter} = 0; {counter} < {bound}; {counter}++) {{\n{body}}}\n"
        value, before = self.expression(node[2]), ""
        if style.extract_methods and self.serial % 4 == 0:
            name = self.fresh("helper")
            self.members.append(f"static int {name}({self.parameters()}) {{\nreturn {value};\n}}")
            value = f"{name}({', '.join(self.names)})"
        if style.extract_variables:
            before, value = f"int {(name := self.fresh('temp'))} = {value};\n", name
        return before + (
            f"System.out.println({value});\n" if kind == "print" else f"{self.names[node[1]]} {kind} {value};\n"
        )

    def parameters(self):
        return ", ".join([*(f"int {name}" for name in self.names[:4]), f"int[] {self.names[4]}"])

    def method(self, name, body):
        name = self.fresh("task") if self.style.rename else name
        total = " + ".join(self.names[:4])
        return f"static int {name}({self.parameters()}) {{\n{self.block(body)}return {total};\n}}"


def java(program, name="Main", **style):
    writer = _Writer(Style(**style))
    written = [writer.method(*method) for method in (program[::-1] if writer.style.reorder else program)]
    text = "\n".join([f"public class {name} {{", *writer.members, *written, "}", ""])
    return text.replace("\n", " ") if writer.style.one_line else text


EVERY_DISGUISE = dict.fromkeys(Style.__dataclass_fields__, True)


def write(folder, files):
    for path, text in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(text, encoding="utf-8")
    return folder


def honest_class(size, first_seed=100, **shape):
    return {f"s{number:03}.java": java(methods(first_seed + number, **shape)) for number in range(size)}


def flagged(result):
    return {frozenset((pair.a, pair.b)) for pair in result.flagged}


def pairs(*names):
    return {frozenset(name.split()) for name in names}


def projects(size, files):
    """File f of project p holds `methods(100 * p + f)`."""
    return {f"p{p}/F{f}.java": java(methods(100 * p + f), f"F{f}") for p in range(size) for f in range(files)}


def standings(result):
    return {entry.name: entry.standing for entry in result.submissions}
