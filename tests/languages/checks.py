"""What holds for every language. A language's test file states its data in a subclass of `LanguageChecks`."""

import random
import re
from itertools import count

import numpy as np
from tree_sitter import Language, Query

from indexer.analysis.code import analyse_code
from indexer.analysis.views import tokens_of, without_names
from indexer.languages.registry import language_named

_SEEDS = range(5)
_FUNCTIONS = 3
_PLACEHOLDER = re.compile(r"\$(\w+)")
_NESTED = re.compile(r"^( *)\$(functions|block)$", re.MULTILINE)


class LanguageChecks:
    """Random programs are made from the templates, which are indented by one space a level.

    `$functions` and `$block` stand on lines of their own. `$value` is an expression that the program must use.
    `$name`, `$a` and `$b` are a function and its parameters. Any other `$word` is a new name in each statement.
    """

    language: str
    unmapped: str
    """The node types that have no kind on purpose: they only hold their children, or lie inside a literal or a type."""
    program = "$functions"
    function: str
    statements: tuple[str | tuple[str, ...], ...]
    """A tuple holds forms that must read the same. Each has its `$value`s and `$block`s in the same order."""
    comment = "// remark"
    joins_lines = True
    """Whether a line end is a space like any other."""

    @property
    def grammar(self):
        return language_named(self.language).grammar

    def test_every_node_type_is_mapped_or_left_out_on_purpose(self):
        parser = Language(self.grammar.tree_sitter())
        types = {
            parser.node_kind_for_id(number)
            for number in filter(parser.node_kind_is_named, range(parser.node_kind_count))
            if not parser.node_kind_is_supertype(number)
        }
        stated = " ".join([*self.grammar.kinds.values(), self.unmapped]).split()
        assert " ".join(sorted(types - set(stated))) == ""
        assert [name for name in stated if name not in types or stated.count(name) > 1] == []

    def test_the_tables_name_only_what_the_parser_has(self):
        grammar = self.grammar
        parser = Language(grammar.tree_sitter())
        for place in " ".join([*grammar.roles.values(), *grammar.carriers.values()]).split():
            holder, _, field = place.partition(".")
            assert parser.id_for_node_kind(holder, True), place
            assert not field.isidentifier() or parser.field_id_for_name(field), place
        query = Query(parser, grammar.highlights)
        assert {"keyword", "string", "comment"} <= set(map(query.capture_name, range(query.capture_count)))

    def test_renaming_changes_nothing(self):
        self._assert_unchanged(rename=True)

    def test_reformatting_changes_nothing(self):
        self._assert_unchanged(reformat=True)

    def test_reordering_changes_nothing(self):
        self._assert_unchanged(reorder=True)

    def test_other_forms_of_statements_change_nothing(self):
        for form in range(1, max(len(_forms(statement)) for statement in self.statements)):
            for statement in self.statements:  # Each alone first, for a failure that names it.
                texts = [_Writer(self, form, only=statement, form=number).program() for number in (0, form)]
                original, copy = self._members(texts)
                assert original == copy, "\n\n".join(texts)
            self._assert_unchanged(form=form, rename=True, reformat=True, reorder=True)

    def test_an_edit_of_any_value_shows(self):
        for seed, statement in enumerate(self.statements):
            writer = _Writer(self, seed, only=statement)
            plain = writer.program()
            edited = [_Writer(self, seed, only=statement, edit=edit).program() for edit in range(writer.values)]
            original, *others = self._members([plain, *edited])
            assert [text for text, members in zip(edited, others, strict=True) if members == original] == []

    def _assert_unchanged(self, **disguises):
        for seed in _SEEDS:
            plain, disguised = _Writer(self, seed).program(), _Writer(self, seed, **disguises).program()
            assert plain != disguised
            original, copy = self._members([plain, disguised])
            assert original == copy, f"{plain}\n\n{disguised}"

    def _members(self, texts):
        """For each text, the tokens of its members, in no order and without the author's names."""
        found = []
        for text, analysis in zip(texts, analyse_code(texts, self.grammar), strict=True):
            assert not analysis.problem, text
            members = np.split(without_names(tokens_of([[analysis]])), np.cumsum(analysis.member_size))
            found.append(sorted(member.tolist() for member in members if len(member)))
        return found


def _forms(statement):
    return (statement,) if isinstance(statement, str) else statement


class _Writer:
    """One seed gives one program, whatever the disguises. It holds each of the language's statements, or `only` one."""

    def __init__(self, checks, seed, *, only=None, edit=None, form=0, rename=False, reformat=False, reorder=False):
        self.checks, self.only, self.edit, self.form = checks, only, edit, form
        self.rename, self.reformat, self.reorder = rename, reformat, reorder
        self.random, self.style = random.Random(seed), random.Random(-seed)
        self.serials, self.values = count(), 0

    def program(self):
        statements = [self.only] if self.only else list(self.checks.statements)
        self.random.shuffle(statements)
        functions = [self._function(statements[first::_FUNCTIONS]) for first in range(min(_FUNCTIONS, len(statements)))]
        text = self._filled(self.checks.program, {}, lambda: "\n".join(functions[:: -1 if self.reorder else 1]))
        return self._reformatted(text) if self.reformat else text

    def _function(self, statements):
        names = {word: self._name(word) for word in ("name", "a", "b")}
        return self._filled(self.checks.function, names, lambda: self._block(statements, names, depth=1))

    def _block(self, statements, names, depth):
        def inner():
            flat = [one for one in self.checks.statements if "$block" not in _forms(one)[0]]
            choices = flat if self.only or depth > 1 else self.checks.statements
            return self._block([self.random.choice(choices)], names, depth + 1)

        return "\n".join(self._filled(forms[self.form % len(forms)], names, inner) for forms in map(_forms, statements))

    def _filled(self, template, names, nested):
        names = dict(names)

        def word(match):
            if match[1] == "value":
                return self._value(names)
            if match[1] not in names and match[1] not in ("block", "functions"):
                names[match[1]] = self._name(match[1])
            return names.get(match[1], match[0])

        text = _PLACEHOLDER.sub(word, template)
        return _NESTED.sub(lambda match: "\n".join(match[1] + line for line in nested().split("\n")), text)

    def _name(self, word):
        stem = "".join(self.style.choices("aeiouklmnpqrst", k=5)) if self.rename else word
        return f"{stem}{next(self.serials)}"

    def _value(self, names):
        variable, operator = names[self.random.choice("ab")], self.random.choice("+-*%")
        number = self.random.randrange(2, 500)
        if self.values == self.edit:
            operator, number = ("/", number) if self.style.random() < 0.5 else (operator, number + 1)
        self.values += 1
        return f"({variable} {operator} {number})"

    def _reformatted(self, text):
        """Spaces inside strings count as layout too."""
        indent, lines = self.style.choice(("\t", "  ", "    ")), []
        for line in text.split("\n"):
            margin = indent * (len(line) - len(line.lstrip()))
            line = margin + re.sub(" ", lambda _: " " * self.style.randint(1, 3), line.lstrip())
            endings = ["\n", "\n\n", f" {self.checks.comment}\n", f"\n{margin}{self.checks.comment}\n"]
            lines.append(line + self.style.choice(endings + [" "] * 2 * self.checks.joins_lines))
        return "".join(lines)
