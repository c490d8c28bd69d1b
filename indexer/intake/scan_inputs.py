"""The paths of a run without an index."""

from collections import Counter
from dataclasses import dataclass, replace

from indexer.errors import InputError
from indexer.intake.discover import discover, one_submission
from indexer.intake.found import Discovery, Found, IntakeOptions, Loaded
from indexer.languages.registry import CODE_TITLE
from indexer.model import Submission


@dataclass(frozen=True)
class ScanInputs:
    paths: list[str]
    """One holds the class; of several, each is a submission."""
    templates: list[str]
    archives: list[str]
    options: IntakeOptions


def discoveries(paths: list[str], archives: list[str], intake: IntakeOptions) -> list[Discovery]:
    """The class first. No two of them have a collection's name in common."""
    if not paths:
        raise InputError("No path was given. Name the folder that holds the class.")
    if len(paths) == 1:
        found = [discover(paths[0], intake)]
    else:
        grouping = f"Each of the {len(paths):,} paths is one submission. To scan a class, give just its folder."
        found = [Discovery(grouping, separate(paths, intake))]
    for path in archives:
        discovery = discover(path, intake)
        if {one.collection for each in found for one in each.found} & {one.collection for one in discovery.found}:
            discovery = discover(path, intake, f"archive {len(found)}")
        found.append(discovery)
    return found


def separate(paths: list[str], intake: IntakeOptions) -> list[Found]:
    """Each path as a submission: by its own name, or by the path if another has that name too."""
    found = [one_submission(path, intake, "scan") for path in paths]
    uses = Counter(one.name for one in found)
    repeats: Counter[str] = Counter()
    for place, (path, one) in enumerate(zip(paths, found, strict=True)):
        if uses[one.name] > 1:
            repeats[path] += 1
            found[place] = _renamed(one, path if repeats[path] == 1 else f"{path} (again)")
    return found


def _renamed(found: Found, name: str) -> Found:
    def load() -> Loaded:
        loaded = found.load()
        return replace(loaded, submission=loaded.submission.renamed(name))

    return replace(found, name=name, load=load)


def usable(submissions: list[Submission], where: str) -> list[Submission]:
    if not any(submission.files for submission in submissions):
        causes = [f"{item.path}: {item.reason}" for submission in submissions for item in submission.skipped]
        cause = f" ({causes[0]})" if causes else ""
        raise InputError(
            f"There is no readable {CODE_TITLE} in {where}{cause}. Check the path; for essays, add --prose."
        )
    return submissions
