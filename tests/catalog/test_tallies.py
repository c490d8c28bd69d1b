"""What `index` says of each source."""

import indexer
from tests.catalog.course import write


def test_many_taken_names_make_one_note_and_starter_code_is_told_apart(tmp_path):
    def add(folder, names, **options):
        work = write(tmp_path / folder, **{name: number for number, name in enumerate(names, 1)})
        return indexer.index(work, collection="hw", index=tmp_path / "index", **options).sources[0]

    assert not add("first", "abcd").template
    assert add("few", "xa").notes == ["hw has another a, so this one is a (2)."]
    [note] = [note for note in add("second", "dcba").notes if "a (3)" in note or "(2)" in note]
    assert note.startswith("hw already has 4 of these names")
    assert add("starter", "s", role="template").template
