"""The scripts inside a web page. Its markup is no code."""

from indexer.languages.interface import Language

_TEMPLATES = (".ejs", ".hbs", ".handlebars", ".njk", ".jinja", ".twig")

LANGUAGE = Language(
    name="html", title="HTML", family="javascript", endings=(".html", ".htm", ".xhtml", *_TEMPLATES), version=2
)
