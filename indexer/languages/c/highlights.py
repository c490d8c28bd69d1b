"""The query that colours C and C++. The grammar's own leaves out all that C++ takes from C."""

HIGHLIGHTS = """
[
  "break" "case" "catch" "class" "co_await" "co_return" "co_yield" "concept" "const" "consteval" "constexpr" "continue"
  "decltype" "default" "delete" "do" "else" "enum" "explicit" "extern" "final" "for" "friend" "goto" "if" "inline"
  "mutable" "namespace" "new" "noexcept" "operator" "override" "private" "protected" "public" "register" "requires"
  "return" "sizeof" "static" "static_assert" "struct" "switch" "template" "throw" "try" "typedef" "typename" "union"
  "using" "virtual" "volatile" "while" "long" "short" "signed" "unsigned"
  "#define" "#elif" "#else" "#endif" "#if" "#ifdef" "#ifndef" "#include"
  (preproc_directive) (primitive_type) (auto) (this) (true) (false) (null)
] @keyword
(type_identifier) @type
(number_literal) @number
[(string_literal) (raw_string_literal) (char_literal) (system_lib_string)] @string
(comment) @comment
"""
