"""Shows verdicts and their history."""

from dataclasses import asdict

from indexer.catalog.cases.applying import dispute_notes
from indexer.catalog.summaries import Imported, Review, ReviewEvent
from indexer.cli.console import say
from indexer.cli.summaries import show_json, show_table
from indexer.errors import InputError
from indexer.model import Verdict
from indexer.phrases import some_of


def show_reviews(reviews: list[Review], as_json: bool) -> None:
    if as_json:
        show_json({"verdicts": list(map(asdict, reviews))})
    elif reviews:
        rows = [
            (one.id, one.a, one.b, one.verdict + " (disputed)" * one.disputed, one.time[:10], one.reviewer, one.note)
            for one in reviews
        ]
        show_table(("Case", "A", "B", "Verdict", "Date", "Reviewer", "Note"), rows)
    else:
        say("No verdicts.")
    for note in dispute_notes({one.id for one in reviews if one.disputed}):
        say(note)


def show_recorded(review: Review, as_json: bool) -> None:
    show_reviews([review], as_json)
    _say_what_changed([review])


def show_imported(imported: Imported, as_json: bool) -> None:
    show_reviews(imported.reviews, as_json)
    for note in imported.notes:
        say(note)
    _say_what_changed(imported.reviews)
    if imported.unknown:
        raise InputError(
            f"These are not cases of this index, and were not recorded: {', '.join(imported.unknown)}. "
            "Use a report of `check` on this index, and give --key if it is anonymous."
        )


def _say_what_changed(reviews: list[Review]) -> None:
    if changed := [one.id for one in reviews if one.changed and one.verdict is Verdict.DISMISSED]:
        say(
            f"The work in {some_of(changed)} has changed since it was shown. A dismissal covers only what was shown, "
            "so `check` reopens the case if more code matches now."
        )


def show_history(events: list[ReviewEvent], as_json: bool) -> None:
    if as_json:
        show_json({"history": list(map(asdict, events))})
    elif events:
        header = ("Case", "Time (UTC)", "Reviewer", "Verdict", "Stands", "Versions seen", "Note")
        show_table(header, map(_row, events))
    else:
        say("No verdicts.")


def _row(event: ReviewEvent) -> tuple[str, ...]:
    versions = ", ".join(f"{name}@{version[:6]}" for name, version in event.versions)
    time, verdict = event.time[:16].replace("T", " "), event.verdict or ("note" if event.is_note else "withdrawn")
    return event.id, time, event.reviewer, verdict, "yes" if event.stands else "no", versions, event.note
