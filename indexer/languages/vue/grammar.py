"""Only a component's scripts and expressions are kept. TypeScript's parser reads JavaScript too."""

from dataclasses import replace

from indexer.languages.tsx.grammar import GRAMMAR as TSX

GRAMMAR = replace(TSX, language="vue")
