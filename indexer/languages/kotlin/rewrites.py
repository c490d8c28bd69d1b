"""Ways of writing the same Kotlin, each with the form that stands for it. They apply in this order."""

from indexer.languages.operators import NEGATIONS

REWRITES = (
    ("_s.get(_i)", "_s[_i]"),
    ("_s.count()", "_s.size"),
    ("_s.lastIndex", "_s.size - 1"),
    ("_s.size == 0", "_s.isEmpty()"),
    ("_s.size > 0", "!_s.isEmpty()"),
    ("_s.isNotEmpty()", "!_s.isEmpty()"),
    ("_s.contains(_x)", "_x in _s"),
    ("_c.not()", "!_c"),
    ("readLine()", "readln()"),
    *NEGATIONS,
    ("return if (_c) { _a } else { _b }", "if (_c) { return _a } else { return _b }"),
    ("_s.indices", "0..<_s.size"),
    ("_a until _n", "_a..<_n"),
    ("_a.._n - 1", "_a..<_n"),
    ("repeat(_n) { _body_ }", "for (_i in 0..<_n) { _body_ }"),
    ("repeat(_n) { _i -> _body_ }", "for (_i in 0..<_n) { _body_ }"),
    ("_s.forEach { _body_ }", "for (_x in _s) { _body_ }"),
    ("_s.forEach { _x -> _body_ }", "for (_x in _s) { _body_ }"),
    ("for (_i in _a..<_n) { _body_ }", "var _i = _a; while (_i < _n) { _body_; _i++ }"),
    ("for (_i in _a.._n) { _body_ }", "var _i = _a; while (_i <= _n) { _body_; _i++ }"),
    ("for (_i in _a downTo _n) { _body_ }", "var _i = _a; while (_i >= _n) { _body_; _i-- }"),
)
