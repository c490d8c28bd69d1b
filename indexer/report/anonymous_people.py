"""The people of an anonymous result. A class list's names, ids, sections and absences would each give someone away."""

from collections.abc import Mapping

from indexer.catalog.stored import joined
from indexer.people import CloseAssignment, RecurringPair, Student
from indexer.report.privacy.key import KeyRow
from indexer.results import Result


def anonymous_people(
    real: Result, key: Mapping[str, KeyRow], collections: Mapping[str, str]
) -> tuple[list[Student], list[RecurringPair]]:
    """Each goes by the first alias of their submissions. Members of a team who have nothing else become one."""
    works = {one.name: tuple(sorted(key[name].alias for name in one.submissions)) for one in real.people}
    names: dict[tuple[str, ...], str] = {}
    taken: set[str] = set()
    for aliases in sorted(filter(None, set(works.values())), key=lambda aliases: (len(aliases), aliases)):
        names[aliases] = next((alias for alias in aliases if alias not in taken), "+".join(aliases))
        taken.add(names[aliases])

    def close(shown: CloseAssignment, is_turned: bool) -> CloseAssignment:
        a, b = (key[name] for name in ((shown.b, shown.a) if is_turned else (shown.a, shown.b)))
        case = joined(a.anonymous_half, b.anonymous_half)
        return CloseAssignment(
            collections[shown.collection], a.alias, b.alias, case, shown.rank, shown.pairs, shown.flagged
        )

    def recurring(pair: RecurringPair) -> RecurringPair:
        a, b = names[works[pair.a]], names[works[pair.b]]
        shown = sorted((close(each, a > b) for each in pair.close), key=lambda each: each.collection)
        together = tuple(sorted(collections[name] for name in pair.together))
        figures = pair.compared, pair.tried, pair.chance
        return RecurringPair(min(a, b), max(a, b), tuple(shown), *figures, together, pair.among_unflagged)

    asked = [works[one.name] for one in real.people if one.asked]
    in_order = sorted(names.items(), key=lambda item: ([*asked, item[0]].index(item[0]), item[1]))
    pairs = sorted(map(recurring, real.recurring), key=lambda pair: (pair.chance, pair.a, pair.b))
    return [Student(name, aliases, asked=aliases in asked) for aliases, name in in_order], pairs
