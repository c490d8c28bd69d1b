"""Ways of writing the same JavaScript, each with the form that stands for it. They apply in this order."""

from indexer.languages.operators import NEGATIONS

_MOST_NAMES = 8


def _taking_apart(count: int) -> tuple[str, str]:
    entries = ", ".join(f"_key{number}: _name{number}" for number in range(count))
    return f"const {{{entries}}} = _o", "; ".join(f"const _name{number} = _o._key{number}" for number in range(count))


REWRITES = (
    *map(_taking_apart, range(1, _MOST_NAMES + 1)),
    ("Math.pow(_a, _b)", "_a ** _b"),
    ("_s.at(-_n)", "_s[_s.length - _n]"),
    ("_s.length === 0", "!_s.length"),
    ("_s.length !== 0", "_s.length"),
    ("_s.length > 0", "_s.length"),
    ("_s.indexOf(_x) !== -1", "_s.includes(_x)"),
    ("_s.indexOf(_x) === -1", "!_s.includes(_x)"),
    *NEGATIONS,
    ("return _c ? _a : _b", "if (_c) { return _a } else { return _b }"),
    ("_x = _c ? _a : _b", "if (_c) { _x = _a } else { _x = _b }"),
    ("if (_c) { return true } else { return false }", "return _c"),
    ("for (;;) { _body_ }", "while (true) { _body_ }"),
    ("_s.forEach(_x => { _body_ })", "for (const _x of _s) { _body_ }"),
    (
        "_s.forEach((_x, _i) => { _body_ })",
        "let _i = 0; while (_i < _s.length) { const _x = _s[_i]; _body_; _i++ }",
    ),
)
