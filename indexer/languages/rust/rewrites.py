"""Ways of writing the same Rust, each with the form that stands for it. They apply in this order."""

from indexer.languages.operators import NEGATIONS

REWRITES = (
    *((f"_s.{borrowing}()", "_s") for borrowing in ("iter", "iter_mut", "into_iter")),
    ("_a.expect(_message)", "_a.unwrap()"),
    ("_s.len() == 0", "_s.is_empty()"),
    ("_s.len() > 0", "!_s.is_empty()"),
    *NEGATIONS,
    ("let (_a, _b) = (_x, _y)", "let _a = _x; let _b = _y"),
    ("loop { _body_ }", "while true { _body_ }"),
    ("_s.for_each(|_x| { _body_ })", "for _x in _s { _body_ }"),
    ("for _i in _a.._n { _body_ }", "let _i = _a; while _i < _n { _body_; _i += 1; }"),
    ("for _i in _a..=_n { _body_ }", "let _i = _a; while _i <= _n { _body_; _i += 1; }"),
)
