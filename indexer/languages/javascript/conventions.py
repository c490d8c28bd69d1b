"""How JavaScript and TypeScript projects lie on disk."""

from indexer.languages.conventions import Conventions, ManagedFolder
from indexer.languages.javascript.libraries import library_in
from indexer.languages.resemblance import is_braced_code

_OWN_WORDS = r"(?m)^[ \t]*(?:(?:export (?:default )?)?(?:async )?function\*? [\w$]+ ?\(|const [\w$]+ = .*=>)"
_OF_A_RELATIVE = r"<\?php|<script|^[ \t]*(?:end|fi|done)$|\$\w+ = "
_ENDING = r"\.[cm]?[jt]s"
_TOOL_SETTINGS = (
    rf"(?:[\w.-]+\.(?:config|conf)(?:\.\w+)?|\.\w+rc|(?i:gulpfile|gruntfile)|webpack\.\w+|jest\.setup){_ENDING}"
)


def _why_left_out(_name: str, text: str) -> str:
    return f"the library {title}" if (title := library_in(text)) else ""


CONVENTIONS = Conventions(
    resembles=lambda text: is_braced_code(text, _OWN_WORDS, _OF_A_RELATIVE),
    interpreters=frozenset({"node", "nodejs", "deno", "bun"}),
    why_left_out=_why_left_out,
    build_scripts=_TOOL_SETTINGS,
    project_files=frozenset({"package.json", "tsconfig.json", "jsconfig.json", "deno.json", "angular.json"}),
    source_folders=frozenset({"src"}),
    part_folders=frozenset(
        {"js", "css", "public", "static", "assets", "components", "pages", "views", "routes", "__tests__", "cypress"}
    ),
    library_folders=frozenset({"vendor"}),
    output_folders=frozenset({"dist", "build", "out", "coverage"}),
    tool_folders=frozenset({".next", ".nuxt", ".output", ".angular", ".parcel-cache", ".svelte-kit", ".expo", ".yarn"}),
    managed_folders=(ManagedFolder("bower_components", package_mark=".bower.json", title="installed packages"),),
    package_files=frozenset(
        f"{name}.{ending}" for name in ("index", "page", "layout", "route") for ending in ("js", "jsx", "ts", "tsx")
    ),
)
