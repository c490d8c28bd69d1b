"""The scripts of a Vue or Svelte component, in JavaScript or TypeScript."""

from indexer.languages.interface import Language

LANGUAGE = Language(name="vue", title="Vue", family="javascript", endings=(".vue", ".svelte"), version=2)
