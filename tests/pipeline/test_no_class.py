"""Two submissions alone cannot show which of their words the task gave them."""

import indexer
from indexer.results import Reason
from tests.programs import write

STARTER = """
class Library:
    def __init__(self, titles): pass
    def borrow(self, reader, title, today): pass
    def give_back(self, reader, title, today): pass
    def overdue(self, today): pass
"""
ONE = """
class Library:
    def __init__(self, titles):
        self.shelf = {title: titles.count(title) for title in titles}
        self.loans = {}
        self.fines = {}

    def borrow(self, reader, title, today):
        if title not in self.shelf:
            raise KeyError(f"No such title in the catalogue: {title}")
        if self.fines.get(reader, 0) > 10:
            raise ValueError("Pay your fines before you borrow again")
        if self.shelf[title] == 0:
            return "All copies are out on loan"
        self.shelf[title] -= 1
        self.loans[(reader, title)] = today + 14
        return f"{title} is due on day {today + 14}"

    def give_back(self, reader, title, today):
        if (reader, title) not in self.loans:
            raise KeyError(f"{reader} has not borrowed {title}")
        due = self.loans.pop((reader, title))
        self.shelf[title] += 1
        if today > due:
            self.fines[reader] = self.fines.get(reader, 0) + today - due
            return "Returned late, and a fine was added"
        return "Returned in time, thank you"

    def overdue(self, today):
        return sorted(reader for (reader, title), due in self.loans.items() if due < today)
"""
OTHER = """
class Library:
    def __init__(self, titles):
        self.shelf = {title: titles.count(title) for title in titles}
        self.loans = {}
        self.fines = {}

    def borrow(self, reader, title, today):
        if title not in self.shelf:
            raise KeyError(f"No such title in the catalogue: {title}")
        if self.fines.get(reader, 0) > 10:
            raise ValueError("Pay your fines before you borrow again")
        if self.shelf[title]:
            self.loans[(reader, title)] = today + 14
            self.shelf[title] -= 1
            return f"{title} is due on day {self.loans[(reader, title)]}"
        return "All copies are out on loan"

    def give_back(self, reader, title, today):
        if (reader, title) not in self.loans:
            raise KeyError(f"{reader} has not borrowed {title}")
        self.shelf[title] += 1
        days = today - self.loans[(reader, title)]
        del self.loans[(reader, title)]
        if days <= 0:
            return "Returned in time, thank you"
        self.fines.setdefault(reader, 0)
        self.fines[reader] += days
        return "Returned late, and a fine was added"

    def overdue(self, today):
        readers = []
        for reader, title in self.loans:
            if self.loans[(reader, title)] < today:
                readers.append(reader)
        return sorted(readers)
"""


def compared(folder, other):
    write(folder, {"a.py": ONE, "b.py": other, "given/library.py": STARTER})
    return indexer.compare(folder / "a.py", folder / "b.py", template=folder / "given")


def test_the_names_and_messages_of_a_task_make_no_flag(tmp_path):
    [pair] = compared(tmp_path, OTHER).pairs
    assert (pair.flagged, pair.reason, pair.similarity > 0.55) == (False, Reason.NO_CLASS, True)


def test_the_same_structure_under_other_names_does(tmp_path):
    result = compared(tmp_path, ONE.replace("shelf", "stock").replace("loans", "lent").replace("reader", "member"))
    [pair] = result.flagged
    assert result.evidence(pair).reasons[-1].startswith("No other submission was compared. So it is not known")
