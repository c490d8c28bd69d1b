"""What the condition of an `#if` comes to."""

import operator
import re
from typing import NamedTuple

from indexer.languages.c.macros import Macros

_USUAL = {"__cplusplus": 202002, "__STDC__": 1, "__STDC_VERSION__": 201710, "__GNUC__": 13, "__linux__": 1}
"""What a course's compiler is likely to define."""
_COMPARISONS = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_WORDS = re.compile(r"\w+|&&|\|\||[<>=!]=|\S")
_MOST_WORDS = 100


class Value(NamedTuple):
    """Any name that the file does not define may be defined by a header or a makefile. Then the number is a guess."""

    number: int
    is_sure: bool


def value_of(condition: str, macros: Macros) -> Value:
    """Arithmetic is not worked out: such a condition may hold."""
    reader = _Reader(condition, macros)
    try:
        value = reader.either()
    except (IndexError, ValueError):
        return Value(1, False)
    return Value(1, False) if reader.words else value


class _Reader:
    def __init__(self, condition: str, macros: Macros) -> None:
        self.words: list[str] = _WORDS.findall(condition)[::-1]
        self._macros, self._taken = macros, 0

    def _takes(self, word: str) -> bool:
        return self.words[-1:] == [word] and bool(self.words.pop())

    def either(self) -> Value:
        values = [self._both()]
        while self._takes("||"):
            values.append(self._both())
        is_sure = Value(1, True) in (Value(bool(number), sure) for number, sure in values)
        if len(values) == 1:
            return values[0]
        return Value(any(each.number for each in values), is_sure or all(each.is_sure for each in values))

    def _both(self) -> Value:
        values = [self._comparison()]
        while self._takes("&&"):
            values.append(self._comparison())
        if len(values) == 1:
            return values[0]
        is_sure = Value(0, True) in values or all(each.is_sure for each in values)
        return Value(all(each.number for each in values), is_sure)

    def _comparison(self) -> Value:
        left = self._operand()
        if not self.words or self.words[-1] not in _COMPARISONS:
            return left
        compare, right = _COMPARISONS[self.words.pop()], self._operand()
        return Value(compare(left.number, right.number), left.is_sure and right.is_sure)

    def _operand(self) -> Value:
        self._taken += 1
        if self._taken > _MOST_WORDS:
            raise ValueError
        word = self.words.pop()
        if word == "!":
            number, is_sure = self._operand()
            return Value(not number, is_sure)
        if word == "(":
            value = self.either()
            if not self._takes(")"):
                raise ValueError
            return value
        if word == "defined":
            is_bracketed, name = self._takes("("), self.words.pop()
            if is_bracketed:
                self._takes(")")
            return Value(1, self._macros[name].is_sure) if name in self._macros else Value(name in _USUAL, False)
        if (macro := self._macros.get(word)) and macro.parameters is None:
            self.words += _WORDS.findall(macro.body[:_MOST_WORDS])[::-1]
            number, is_sure = self._operand()
            return Value(number, is_sure and macro.is_sure and len(macro.body) <= _MOST_WORDS)
        if word in ("true", "false"):
            return Value(word == "true", True)
        return Value(_USUAL.get(word, 0), False) if word.isidentifier() else Value(int(word.rstrip("uUlL"), 0), True)
