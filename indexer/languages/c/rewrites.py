"""Ways of writing the same condition or value, each with the form that stands for it. They apply in this order."""

_OPPOSITES = {"<": ">=", ">=": "<", ">": "<=", "<=": ">", "==": "!=", "!=": "=="}

REWRITES = (
    ("_s.empty();", "!_s.size();"),
    ("_s.size() > 0;", "_s.size();"),
    ("if (_c) return 1; else return 0;", "return _c;"),
    ("if (_c) return 0; else return 1;", "return !_c;"),
    ("_c ? 1 : 0;", "_c;"),
    ("return _c ? _a : _b;", "if (_c) return _a; else return _b;"),
    ("!(_a || _b);", "!_a && !_b;"),
    ("!(_a && _b);", "!_a || !_b;"),
    ("!!_a;", "_a;"),
    *((f"!(_a {test} _b);", f"_a {opposite} _b;") for test, opposite in _OPPOSITES.items()),
    ("_a <= _b - 1;", "_a < _b;"),
    ("_a < _b + 1;", "_a <= _b;"),
    ("_b - 1 >= _a;", "_a < _b;"),
    ("_b + 1 > _a;", "_a <= _b;"),
    ("1 + _a;", "_a + 1;"),
    ("_a + 0;", "_a;"),
    ("_a * 1;", "_a;"),
    ("_a * -1;", "-_a;"),
)
