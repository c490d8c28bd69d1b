"""The scripts inside a web page. Its markup is no code."""

from indexer.languages.interface import Language

LANGUAGE = Language(name="html", title="HTML", family="javascript", endings=(".html", ".htm"), version=1)
