"""Request bodies, made from the templates in queries/."""

import json
import re
from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from urllib.parse import quote, unquote

encode = json.JSONEncoder(separators=(",", ":")).encode


class Json(str):
    """Text that is JSON already. Any other value goes into a template as data."""


def fill(template: str, /, **values: object) -> Json:
    """The template on one line, with a value in the place of each `"$name"`."""
    encoded = {name: value if isinstance(value, Json) else encode(value) for name, value in values.items()}
    return Json(_pattern(template) % encoded)


def array(items: Iterable[Json]) -> Json:
    return Json(f"[{','.join(items)}]")


def extended(body: Json, **settings: object) -> Json:
    return Json(f"{body[:-1]},{encode(settings)[1:]}")


def to_keyword(text: str) -> str:
    """A server would turn the lone surrogates of an undecodable file name into other characters."""
    return quote(text, safe="/: ", errors="surrogatepass")


def from_keyword(keyword: str) -> str:
    return unquote(keyword, errors="surrogatepass")


@cache
def _pattern(template: str) -> str:
    one_line = encode(json.loads(files("indexer.queries").joinpath(f"{template}.json").read_bytes()))
    return re.sub(r'"\$(\w+)"', r"%(\1)s", one_line)
