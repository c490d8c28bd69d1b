"""The sentences that name another way to read a source."""

from collections.abc import Iterable, Iterator

from indexer.phrases import some_of

NOT_COMPARED_INSIDE = "were not compared with each other"
"""A result whose notes say this gives no all-clear."""

_STARTER = ("starter", "starter-code", "starter_code", "startercode", "skeleton", "template", "handout")
_SOLUTION = ("solution", "solutions", "reference", "model-solution", "model_solution", "sample-solution")
_ROLES = {
    **dict.fromkeys(_STARTER, "If it is starter code, give it with --template."),
    **dict.fromkeys(
        _SOLUTION, "If it is the course's own solution, leave it out with --exclude, or give it to scan with --archive."
    ),
}


def several_programs(names: list[str]) -> str:
    return (
        f"Several separate programs are in {some_of(names)}, and {NOT_COMPARED_INSIDE}. If they are different "
        "people's, scan that folder, or name each level, as in --layout '{assignment}/{person}' for several "
        "assignments, '*/{person}' for sections or '{year}/{assignment}/{person}' for several years."
    )


def joined_by_name(archives: list[str]) -> str:
    return (
        f"An archive and the folder of its name were taken as one person's, so never compared: {some_of(archives)}. "
        "If they are two people's, rename one."
    )


def of_the_staff(names: Iterable[str]) -> Iterator[str]:
    """A student may hand in a `solution.zip`, so the name decides nothing. Only the first of each kind is named."""
    roles = dict(_ROLES)
    for name in names:
        if advice := roles.get(name.partition(".")[0].lower()):
            roles = {word: other for word, other in roles.items() if other != advice}
            yield f"{name} was taken for a student's work. {advice}"
