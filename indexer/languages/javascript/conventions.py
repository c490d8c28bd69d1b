"""How JavaScript and TypeScript projects lie on disk."""

from indexer.languages.conventions import Conventions, ManagedFolder
from indexer.languages.javascript.libraries import library_in, without_library
from indexer.languages.resemblance import is_braced_code
from indexer.languages.scaffolds import Scaffold, why_scaffold

_OWN_WORDS = r"(?m)^[ \t]*(?:(?:export (?:default )?)?(?:async )?function\*? [\w$]+ ?\(|const [\w$]+ = .*=>)"
_OF_A_RELATIVE = r"<\?php|<script|^[ \t]*(?:end|fi|done)$|\$\w+ = "
_ENDING = r"\.[cm]?[jt]s"
_TOOL_SETTINGS = (
    rf"(?:[\w.-]+\.(?:config|conf)(?:\.\w+)?|\.\w+rc|(?i:gulpfile|gruntfile)|webpack\.\w+|jest\.setup){_ENDING}"
)
_SCAFFOLDS = (
    Scaffold("Create React App", "onPerfEntry|getCLS|getTTFB", 400, 11),
    Scaffold("Create React App", "App-logo|App-link|Learn React", 450, 3),
    Scaffold("Create React App", "learn react|toBeInTheDocument", 260, 7),
    Scaffold("Create React App", "checkValidServiceWorker|registerValidSW|isLocalhost", 2_900, 65),
    Scaffold("Vite", "</code> and save to test|HMR", 2_300, 8),
    Scaffold("Vite", "setupCounter|viteLogo", 2_300, 5),
    Scaffold("Vite", "setupCounter|setCounter(0)|ount is", 260, 7),
    Scaffold("Vite", "LitElement|my-element|viteLogo|litLogo", 6_500, 62),
    Scaffold("Vite or Create React App", "StrictMode>|<App />|getElementById(", 400, 6),
    Scaffold("Next.js", "/next.svg|vercel.com/new|nextjs.org/docs", 4_500, 8),
    Scaffold("Express's generator", "normalizePort|onListening|EADDRINUSE|elevated privileges", 1_100, 30),
)


def _why_left_out(_name: str, text: str) -> str:
    return f"the library {title}" if (title := library_in(text)) else why_scaffold(text, _SCAFFOLDS)


CONVENTIONS = Conventions(
    resembles=lambda text: is_braced_code(text, _OWN_WORDS, _OF_A_RELATIVE),
    interpreters=frozenset({"node", "nodejs", "deno", "bun"}),
    why_left_out=_why_left_out,
    without_library=without_library,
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
