"""Ways of writing the same Python, each with the form that stands for it. They apply in this order.

Where there is a choice, the short way becomes the long one. The other direction would fail as soon as a copier put
a statement into the long one.
"""

from collections.abc import Iterator
from itertools import product

_PYTHON_2 = (
    ("print _a, _rest_", "print(_a, _rest_)"),
    ("xrange(_rest_)", "range(_rest_)"),
    ("raw_input(_rest_)", "input(_rest_)"),
    ("_d.iteritems()", "_d.items()"),
    ("_d.itervalues()", "_d.values()"),
    ("_d.has_key(_k)", "_k in _d"),
    ("super(_class, _object)", "super()"),
)

_IDLE = (
    ("class _a(_rest_): _body_", "class _a: _body_"),
    ("if __name__ == '__main__': _body_", "_body_"),
    ("if '__main__' == __name__: _body_", "_body_"),
    ("with _a as _b, _c as _d: _body_", "_b = _a; _d = _c; _body_"),
    ("with _a as _b: _body_", "_b = _a; _body_"),
    ("_file.close()", "pass"),
    ("while 1: _body_", "while True: _body_"),
    ("assert True", "pass"),
    ("return None", "return"),
    ("raise _error()", "raise _error"),
)

_EXPRESSIONS = (
    ("list([_rest_])", "[_rest_]"),
    ("set([_rest_])", "[_rest_]"),
    ("tuple([_rest_])", "[_rest_]"),
    ("list()", "[]"),
    ("dict()", "[]"),
    ("set()", "[]"),
    ("tuple()", "[]"),
    ("_d.keys()", "_d"),
    ("pow(_a, _b)", "_a ** _b"),
    ("math.pow(_a, _b)", "_a ** _b"),
    ("int(_a / _b)", "_a // _b"),
    ("math.floor(_a / _b)", "_a // _b"),
    ("_s[len(_s) - _n]", "_s[-_n]"),
    ("_s[0:_n]", "_s[:_n]"),
    ("_s[_n:len(_s)]", "_s[_n:]"),
    ("type(_a) == _type", "isinstance(_a, _type)"),
    ("map(lambda _x: _e, _s)", "[_e for _x in _s]"),
    ("filter(lambda _x: _c, _s)", "[_x for _x in _s if _c]"),
    # Nearly every program that reads numbers has one of these, so the short way stands for them.
    ("[int(_x) for _x in _s.split(_rest_)]", "map(int, _s.split(_rest_))"),
    ("list(map(_rest_))", "map(_rest_)"),
)

_CONDITIONS = (
    *(
        (f"_a {first} _b {second} _c", f"_a {first} _b and _b {second} _c")
        for operators in (("<", "<="), (">", ">="), ("==",))
        for first, second in product(operators, repeat=2)
    ),
    ("_a not in _s", "not _a in _s"),
    ("len(_s) == 0", "not _s"),
    ("len(_s) < 1", "not _s"),
    ("_s == []", "not _s"),
    ("len(_s) != 0", "_s"),
    ("len(_s) > 0", "_s"),
    ("len(_s) >= 1", "_s"),
    ("0 < len(_s)", "_s"),
    ("0 == len(_s)", "not _s"),
    ("_s != []", "_s"),
    ("not len(_s)", "not _s"),
    ("_a == False", "not _a"),
    ("not _a == _b", "_a != _b"),
    ("not _a != _b", "_a == _b"),
    ("not _a < _b", "_a >= _b"),
    ("not _a > _b", "_a <= _b"),
    ("not _a <= _b", "_a > _b"),
    ("not _a >= _b", "_a < _b"),
    ("not not _a", "_a"),
    ("not _a or not _b", "not (_a and _b)"),
    ("not _a and not _b", "not (_a or _b)"),
    ("_a and (_b and _c)", "_a and _b and _c"),
    ("_a or (_b or _c)", "_a or _b or _c"),
)

_ASSIGNMENTS = (
    ("_a = _b = _c = _x", "_a = _x; _b = _x; _c = _x"),
    ("_a = _b = _x", "_a = _x; _b = _x"),
    ("_a, _b = _w, _x", "_a = _w; _b = _x"),
    ("_a, _b, _c = _w, _x, _y", "_a = _w; _b = _x; _c = _y"),
    ("_a, _b, _c, _d = _w, _x, _y, _z", "_a = _w; _b = _x; _c = _y; _d = _z"),
    ("_a = _a // _b", "_a //= _b"),
    ("_a = _a ** _b", "_a **= _b"),
    ("_a = _a + [_e]", "_a.append(_e)"),
    ("_a.extend(_b)", "_a += _b"),
    ("_f = lambda _rest_: _e", "def _f(_rest_): return _e"),
    ("_f = lambda: _e", "def _f(): return _e"),
)

_CLAUSES = (
    ("for _x in _s",),
    ("for _x in _s", "if _c"),
    ("for _x in _s", "for _y in _t"),
    ("for _x in _s", "for _y in _t", "if _c"),
    ("for _x in _s", "if _c", "for _y in _t"),
    ("for _x in _s", "if _c", "if _d"),
)


def _as_loops(comprehension: str, empty: str, step: str, shapes: int) -> Iterator[tuple[str, str]]:
    """One that is not assigned fills a new variable first."""
    for clauses in _CLAUSES[:shapes]:
        short = comprehension % " ".join(clauses)
        loop = "".join(f"{clause}:\n{' ' * depth}" for depth, clause in enumerate(clauses, 1)) + step
        yield f"_r = {short}", f"_r = {empty}\n{loop}"
        yield short, f"_r = {empty}\n{loop}\n_r"


_COMPREHENSIONS = (
    *_as_loops("sum([_e %s])", "0", "_r += _e", shapes=3),
    *_as_loops("{_k: _e %s}", "[]", "_r[_k] = _e", shapes=2),
    *_as_loops("[_e %s]", "[]", "_r.append(_e)", shapes=len(_CLAUSES)),
    ("_a += [_e]", "_a.append(_e)"),
    ("_a.add(_e)", "_a.append(_e)"),
)

_BRANCHES = (
    ("return _a if _c else _b", "if _c: return _a\nelse: return _b"),
    ("_x = _a if _c else _b", "if _c: _x = _a\nelse: _x = _b"),
    ("if _c: _body_\nelse: pass", "if _c: _body_"),
    ("if _c: pass\nelse: _body_", "if not _c: _body_"),
    ("if _a and _b: _body_", "if _a:\n if _b: _body_"),
)

_LOOPS = (
    ("while True:\n if not _c: break\n _body_", "while _c: _body_"),
    ("for _i, _x in enumerate(_s): _body_", "for _i in range(len(_s)): _x = _s[_i]; _body_"),
    ("for _k, _v in _d.items(): _body_", "for _k in _d: _v = _d[_k]; _body_"),
    # Counting is the exception: written out, a few nested loops would outweigh what they do.
    ("range(_a, _n, 1)", "range(_a, _n)"),
    ("range(0, _n)", "range(_n)"),
    ("for _i in range(_a, _n): _body_", "_i = _a\nfor _i in range(_n): _body_"),
    ("for _i in range(_a, _n, _d): _body_", "_i = _a\nfor _i in range(_n, _d): _body_"),
    ("_i = _i + _d", "_i += _d"),
    ("_i = _i - _d", "_i -= _d"),
    *(
        (f"while {condition}: _body_; _i {step}", f"for _i in range({limits}): _body_")
        for conditions, step, limits in (
            (("_i < _n", "_n > _i"), "+= _d", "_n, _d"),
            (("_i <= _n", "_n >= _i"), "+= _d", "_n + 1, _d"),
            (("_i > _n", "_n < _i"), "-= _d", "_n, -_d"),
            (("_i >= 0",), "-= _d", "-1, -_d"),
            (("_i >= _n", "_n <= _i"), "-= _d", "_n - 1, -_d"),
        )
        for condition in conditions
    ),
    ("for _i in range(_n, 1): _body_", "for _i in range(_n): _body_"),
)

REWRITES = (*_PYTHON_2, *_IDLE, *_EXPRESSIONS, *_CONDITIONS, *_ASSIGNMENTS, *_COMPREHENSIONS, *_BRANCHES, *_LOOPS)
