"""Statements that JavaScript and TypeScript have in common."""

STATEMENTS = (
    ("$a += $value;", "$a = $a + $value;"),
    ("console.log($value);", "const $x = $value;\nconsole.log($x);"),
    ("alert(`sum ${$value} of ${$b}`);", "alert('sum ' + $value + ' of ' + $b);"),
    "if ($a < $value) {\n $block\n} else {\n $block\n}",
    (
        "for (let $i = 0; $i < $value; $i++) {\n $block\n}",
        "var $i = 0;\nwhile ($value > $i) {\n $block\n $i += 1;\n}",
    ),
    (
        "for (const $x of [$value, $b]) {\n $a ^= $x;\n $block\n}",
        "[$value, $b].forEach($x => {\n $a ^= $x;\n $block\n});",
        "[$value, $b].forEach(function ($x) {\n $a ^= $x;\n $block\n});",
    ),
    (
        "const $f = $x => $x * $value;\nsend($f($a), $f);",
        "function $f($x) {\n return $x * $value;\n}\nsend($f($a), $f);",
    ),
    (
        "const { $x, ...$y } = load($value);\n$x($y);",
        "const { key: $x, ...$y } = load($value);\n$x($y);",
    ),
    (
        "const $x = $b.width;\nconst $y = $b.height;\nsend($x, $x, $y, $value);",
        "const { width: $x, height: $y } = $b;\nsend($x, $x, $y, $value);",
    ),
    ("send($b.map($x => $x * $value));", "send($b.map(function ($x) {\n return $x * $value;\n}));"),
    "switch ($value) {\n case 1:\n  $block\n  break;\n default:\n  $b = $value;\n}",
    "try {\n $block\n} catch ($e) {\n throw new Error($e);\n}",
)
