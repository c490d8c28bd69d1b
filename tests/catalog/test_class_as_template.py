"""With the class as its own starter code, a check would find nothing."""

import pytest

import indexer
from indexer.errors import InputError
from tests.api.people import assignment, sides, two
from tests.catalog.course import program
from tests.server.classes import cases, upload, zipped
from tests.server.running import finished, serving

HOLDS = "holds the class itself"


@pytest.fixture
def index(tmp_path, monkeypatch):
    monkeypatch.chdir(assignment(tmp_path / "term" / "hw", 1, bo="ann").parent)
    return indexer.Index(tmp_path / "index")


@pytest.mark.parametrize("template", ["hw", "."])
def test_index_refuses_it_and_keeps_what_it_has(index, template):
    with pytest.raises(InputError, match=HOLDS):
        index.add("hw", template=template)
    index.add("hw")
    with pytest.raises(InputError, match=HOLDS):
        index.add(template, collection="hw", role="template")
    assert sides(index.check().flagged) == two("ann+bo")


def test_a_class_inside_an_earlier_template_is_refused_until_that_is_taken_out(index):
    index.add(".", collection="hw", role="template")
    with pytest.raises(InputError, match=HOLDS):
        index.add("hw", collection="hw")
    index.remove("hw/term")
    index.forget(".")
    index.add("hw", collection="hw")
    assert sides(index.check().flagged) == two("ann+bo")


def test_a_course_file_indexes_the_class_without_it(index, tmp_path):
    config = tmp_path / "plagindex.toml"
    config.write_text('[[collection]]\nname = "hw"\nsources = ["term/hw"]\ntemplates = ["term"]\n')
    for _ in range(2):
        update = index.reindex(config=config)
        assert not update.complete
        assert [HOLDS in source.problem for source in update.sources] == [False, True]
    assert sides(index.check().flagged) == two("ann+bo")


def test_a_template_inside_the_class_is_welcome(index):
    index.add("hw", template="hw/ann")
    assert index.reindex().complete
    assert not index.check().flagged


@pytest.mark.slow
def test_the_server_refuses_it_in_either_order(tmp_path):
    work = {"ann": program(1, 2, 3), "bo": program(1, 2, 3), "cy": program(4, 5, 6), "dee": program(7, 8, 9)}
    with serving(tmp_path / "index") as server:
        client = server.caller("ann")

        def refusal(collection, **fields):
            data, files = {"collection": collection, **fields}, {"file": ("export.zip", zipped(work))}
            job = finished(client, client.post("/uploads", data=data, files=files))
            return job["state"], HOLDS in str(job)

        upload(client, "hw1", work)
        assert refusal("hw1", role="template") == ("failed", True)
        assert len(cases(client, "hw1")) == 1
        upload(client, "hw2", work, role="template")
        assert refusal("hw2") == ("failed", True)
        upload(client, "hw3", {"ann": work["ann"], "bo": work["bo"]})
        upload(client, "hw3", {"starter": work["ann"]}, role="template")
