"""The query that colours JavaScript. It holds for TypeScript's parsers too."""

HIGHLIGHTS = """
(comment) @comment
[(string) (regex) "`"] @string
(template_string (string_fragment) @string)
(number) @number
[(true) (false) (null) (undefined) (this) (super)] @constant.builtin
["as" "async" "await" "break" "case" "catch" "class" "const" "continue" "default" "delete" "do" "else" "export"
 "extends" "finally" "for" "from" "function" "if" "import" "in" "instanceof" "let" "new" "of" "return" "static"
 "switch" "throw" "try" "typeof" "var" "void" "while" "yield"] @keyword
"""
