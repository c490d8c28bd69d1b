import json
import pickle

import docx
import pytest
from typer.testing import CliRunner

from indexer import text
from indexer.cli.text_commands import app
from indexer.errors import InputError
from tests.text import samples
from tests.text.samples import BEES, BEES_REWORDED, COPIED, HONEST, REWORDED, SOURCE


@pytest.fixture
def write(tmp_path):
    def write(name, content, encoding="utf-8"):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content.encode(encoding))
        return str(path)

    return write


def quoted(result):
    evidence = result.evidence(result.pairs[0])
    return [
        (evidence.a.texts[f.a.path][f.a.start : f.a.end], evidence.b.texts[f.b.path][f.b.start : f.b.end])
        for f in evidence.fragments
    ]


def test_evidence_quotes_both_sides_with_their_lines(write):
    result = text.compare(write("ann.txt", REWORDED), write("bob.md", SOURCE))
    [pair] = result.flagged
    [fragment] = result.evidence(pair).fragments
    assert (pair.a, pair.b) == ("ann.txt", "bob.md")
    assert quoted(result) == [(BEES_REWORDED, BEES)]
    assert (fragment.a.first_line, fragment.a.last_line, fragment.likeness) == (3, 3, "restructured")
    assert pair.coverage_a == pytest.approx(len(BEES_REWORDED.split()) / len(REWORDED.split()))


def test_the_order_of_the_two_changes_nothing(write):
    a, b = write("a.txt", REWORDED), write("b.txt", SOURCE)
    [forward], [backward] = text.compare(a, b).pairs, text.compare(b, a).pairs
    assert (forward.score, forward.coverage_a, forward.id) == (backward.score, backward.coverage_b, backward.id)


def test_an_honest_essay_on_the_topic_is_not_flagged(write):
    [pair] = text.compare(write("a.txt", HONEST), write("b.txt", SOURCE)).pairs
    assert (pair.flagged, pair.score) == (False, 0)


def test_one_copied_sentence_is_shown_but_flags_nothing(write):
    sentence = BEES.split(". ")[1] + "."
    result = text.compare(write("a.txt", f"{samples.BREAD} {sentence} {samples.CHESS}"), write("b.txt", SOURCE))
    assert quoted(result) == [(sentence, sentence)]
    assert not result.flagged


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_windows_text_files_give_the_same_evidence(write, encoding):
    result = text.compare(write("a.txt", COPIED.replace("\n", "\r\n"), encoding), write("b.txt", SOURCE))
    assert quoted(result) == [(BEES, BEES)]


def test_a_word_document_is_read(write, tmp_path):
    report = docx.Document()
    for paragraph in COPIED.split("\n\n"):
        report.add_paragraph(paragraph)
    report.save(tmp_path / "report.docx")
    assert quoted(text.compare(tmp_path / "report.docx", write("b.txt", SOURCE))) == [(BEES, BEES)]


def test_folders_are_compared_file_by_file_without_their_code(write, tmp_path):
    write("ann/one.txt", samples.COMETS)
    write("ann/two.md", COPIED)
    write("ann/Main.java", f"// {samples.CANALS}\nclass Main {{}}")
    result = text.compare(tmp_path / "ann", write("b.txt", SOURCE))
    assert quoted(result) == [(samples.COMETS, samples.COMETS), (BEES, BEES)]


def test_two_files_of_one_name_stay_apart(write):
    result = text.compare(write("ann/essay.txt", COPIED), write("bob/essay.txt", SOURCE))
    assert len({entry.name for entry in result.submissions}) == 2


def test_a_translation_points_to_the_detector_for_it(write):
    a, b = write("a.txt", samples.INDONESIAN), write("b.txt", samples.INDONESIAN_IN_ENGLISH)
    assert "--detector svm" in text.compare(a, b).notes[0]
    translated = text.compare(a, b, detector="svm")
    assert translated.flagged
    assert translated.notes == []


def test_a_side_without_prose_is_an_error(write):
    with pytest.raises(InputError, match="no prose"):
        text.compare(write("Main.java", "class Main {}"), write("b.txt", SOURCE))


def test_the_command_writes_a_table_json_and_a_page(write, tmp_path):
    arguments = ["compare", write("a.txt", COPIED), write("b.txt", SOURCE)]
    table = CliRunner().invoke(app, [*arguments, "--report", str(tmp_path / "page.html")])
    assert table.exit_code == 0
    assert table.stdout.count("beekeeper") == 2
    assert (tmp_path / "page.html").read_text().lower().startswith("<!doctype html>")
    record = CliRunner().invoke(app, [*arguments, "--format", "json", "--fail-on-match"])
    assert record.exit_code == 3
    [fragment] = json.loads(record.stdout)["pairs"][0]["fragments"]
    assert (COPIED[fragment["a"]["start"] : fragment["a"]["end"]], fragment["likeness"]) == (BEES, "identical")


def test_the_command_does_not_write_over_its_input(write, tmp_path):
    a = write("a.txt", COPIED)
    outcome = CliRunner().invoke(app, ["compare", a, write("b.txt", SOURCE), "--output", a])
    assert "overwritten" in str(outcome.exception)
    assert (tmp_path / "a.txt").read_text() == COPIED


def test_a_result_pickles_with_its_evidence(write):
    result = text.compare(write("a.txt", COPIED), write("b.txt", SOURCE))
    copy = pickle.loads(pickle.dumps(result))
    assert (copy, quoted(copy)) == (result, [(BEES, BEES)])
