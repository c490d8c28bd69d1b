"""What a folder's name says about it in a course."""

import re
from functools import lru_cache

from indexer.intake.files.conventions import LIBRARY_FOLDERS, PROJECT_PARTS

_SHORT_FORMS = {"homework": "hw", "project": "proj", "exercise": "ex", "assign": "assignment"}
_ASSIGNMENTS = "lab|hw|proj|assignment|pset|ps|pa|mp|week|sheet|blatt|ue?bung|übung|pr[aá]ctica|tp"
_PARTS = "task|part|problem|question|ex|aufgabe|ejercicio|exercice|[apq]"
_GATHERING = re.compile(r"(lab|hw|proj|project|homework|assignment|exercise|pset|week)s?")
_LIBRARY = re.compile(r"(.+ )?(libs?|library|libraries|common|shared|vendor|third party)( .+)?")


@lru_cache(4096)
def plain_name(name: str) -> str:
    """The same for `Homework_01` and `hw1`."""
    words = re.findall(r"[^\W\d_]+|\d+", name.lower())
    return " ".join(re.sub(r"^0+(?=.)", "", _SHORT_FORMS.get(word, word)) for word in words) or name


def names_an_assignment(name: str) -> bool:
    return bool(re.search(rf"(^| )({_ASSIGNMENTS}) \d", plain_name(name)))


def names_work(name: str) -> bool:
    """An assignment, or perhaps a part of one."""
    return names_an_assignment(name) or bool(re.match(rf"({_PARTS}) \d", plain_name(name)))


def gathers_assignments(name: str) -> bool:
    """As `labs` does."""
    return bool(_GATHERING.fullmatch(plain_name(name)))


def names_a_library(name: str) -> bool:
    return name in LIBRARY_FOLDERS or (bool(_LIBRARY.fullmatch(plain_name(name))) and not names_work(name))


def may_name_an_assignment(name: str) -> bool:
    return not (name.startswith(".") or name in PROJECT_PARTS or names_a_library(name))
