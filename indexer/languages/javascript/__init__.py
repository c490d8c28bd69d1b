"""JavaScript, with JSX. TypeScript and the scripts of pages build on this package."""

from indexer.languages.interface import Language

LANGUAGE = Language(
    name="javascript",
    title="JavaScript",
    family="javascript",
    endings=(".js", ".jsx", ".mjs", ".cjs"),
    is_terse=True,
    version=2,
)
