"""Ways of writing the same C#, each with the form that stands for it. They apply in this order."""

from indexer.languages.operators import NEGATIONS

_EXPRESSIONS = (
    ("_s.Count()", "_s.Count"),
    ("_s.Length", "_s.Count"),
    ("_s[_s.Count - _n]", "_s[^_n]"),
    ("string.Empty", '""'),
    *NEGATIONS,
)
REWRITES = (
    *((f"_ = {form}", f"_ = {normal}") for form, normal in _EXPRESSIONS),  # Alone, these are no statements.
    ("return _c ? _a : _b", "if (_c) { return _a; } else { return _b; }"),
    ("_x = _c ? _a : _b", "if (_c) { _x = _a; } else { _x = _b; }"),
    ("if (_c) { return true; } else { return false; }", "return _c"),
    ("for (;;) { _ = _body_; }", "while (true) { _ = _body_; }"),
    ("_s.ForEach(_x => { _ = _body_; })", "foreach (var _x in _s) { _ = _body_; }"),
)
