"""Ways of writing the same Go, each with the form that stands for it. They apply in this order."""

from indexer.languages.operators import NEGATIONS

REWRITES = (
    *NEGATIONS,
    ("_s[0:_n]", "_s[:_n]"),
    ("_a, _b := _x, _y", "_a := _x; _b := _y"),
    ("if _c { return true } else { return false }", "return _c"),
    ("for { _body_ }", "for true { _body_ }"),
    ("for _i := range len(_s) { _body_ }", "for _i := range _s { _body_ }"),
    ("for _i, _x := range _s { _body_ }", "for _i := range _s { _x := _s[_i]; _body_ }"),
    ("for _i := range _s { _body_ }", "_i := 0; for _i < len(_s) { _body_; _i++ }"),
)
