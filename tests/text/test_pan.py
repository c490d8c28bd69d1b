import re
import subprocess
import sys
import xml.etree.ElementTree as ET

import pytest
from typer.testing import CliRunner

from indexer import text
from indexer.cli.text_commands import app
from indexer.errors import InputError
from indexer.text.pan_files import is_held_out, labelled_pairs
from tests.text.samples import BEES, COPIED, HONEST, SOURCE


@pytest.fixture
def corpus(tmp_path):
    for name, content in {"src/s.txt": SOURCE, "susp/copied.txt": COPIED, "susp/honest.txt": HONEST}.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(content)
    (tmp_path / "pairs").write_text("copied.txt s.txt\nhonest.txt s.txt\n")
    return tmp_path


def arguments(corpus):
    return [str(corpus / name) for name in ("pairs", "src", "susp", "out")]


def test_every_pair_gets_a_file_in_pans_format(corpus):
    assert CliRunner().invoke(app, ["pan", *arguments(corpus)]).exit_code == 0
    root = ET.parse(corpus / "out/copied-s.xml").getroot()
    assert (root.tag, root.attrib) == ("document", {"reference": "copied.txt"})
    assert [feature.attrib for feature in root] == [
        {
            "name": "detected-plagiarism",
            "this_offset": str(COPIED.index(BEES)),
            "this_length": str(len(BEES)),
            "source_reference": "s.txt",
            "source_offset": str(SOURCE.index(BEES)),
            "source_length": str(len(BEES)),
        }
    ]
    assert len(ET.parse(corpus / "out/honest-s.xml").getroot()) == 0


def test_offsets_count_characters_and_carriage_returns_but_no_byte_order_mark(corpus):
    content = "Café 😀\r\n\r\n" + COPIED.replace("\n", "\r\n")
    (corpus / "susp/copied.txt").write_bytes(content.encode("utf-8-sig"))
    (corpus / "pairs").write_bytes("copied.txt\ts.txt\r\n\r\n".encode("utf-8-sig"))
    text.pan(*arguments(corpus))
    [feature] = ET.parse(corpus / "out/copied-s.xml").getroot()
    assert int(feature.get("this_offset")) == content.index(BEES)


def test_an_unreadable_document_is_named_and_costs_only_its_own_pair(corpus):
    text.pan(*arguments(corpus))
    (corpus / "susp/honest.txt").write_bytes("café au lait".encode("cp1252"))
    outcome = CliRunner().invoke(app, ["pan", *arguments(corpus)])
    assert "honest.txt is not UTF-8" in outcome.stderr
    assert outcome.exception.exit_code == 1
    assert [path.name for path in (corpus / "out").iterdir()] == ["copied-s.xml"]


@pytest.mark.parametrize(
    ("listing", "message"),
    [("", "lists no pairs"), ("copied.txt\n", "line 1: expected two"), ("s.txt copied.txt\n", "there is no file")],
)
def test_a_bad_list_stops_the_run_before_it_writes(corpus, listing, message):
    (corpus / "pairs").write_text(listing)
    with pytest.raises(InputError, match=message):
        text.pan(*arguments(corpus))
    assert not (corpus / "out").exists()


def test_truth_files_are_never_overwritten(corpus):
    (corpus / "out").mkdir()
    (corpus / "out/copied-s.xml").write_text('<document><feature name="plagiarism"/></document>')
    with pytest.raises(InputError, match="truth files"):
        text.pan(*arguments(corpus))


@pytest.mark.parametrize(
    ("name", "step", "least", "least_on_summaries"), [("default", 2, 0.93, 0.75), ("lstm", 9, 0.86, 0.2)]
)
def test_shipped_models_keep_their_plagdet_on_held_out_sources(
    prose_data, plagdet_script, tmp_path, monkeypatch, name, step, least, least_on_summaries
):
    if name == "lstm":
        pytest.importorskip("jax", reason="the `deep` extra is not installed")
    monkeypatch.setenv("NLTK_DATA", str(prose_data / "wordnet-3.0"))
    corpus = prose_data / "pan13-train"
    pairs = [labelled for labelled in labelled_pairs(corpus).items() if is_held_out(labelled[0])][::step]
    for _, truth in pairs:
        (tmp_path / truth.parent.name).mkdir(exist_ok=True)
        (tmp_path / truth.parent.name / truth.name).write_bytes(truth.read_bytes())
    (tmp_path / "pairs").write_text("".join(f"{pair.suspicious.name} {pair.source.name}\n" for pair, _ in pairs))
    paths = [tmp_path / "pairs", corpus / "src", corpus / "susp", tmp_path / "out"]
    command = [
        sys.executable,
        "-c",
        "from indexer.cli.text_commands import app; app()",
        "pan",
        *paths,
        "--detector",
        name,
    ]
    subprocess.run(command, check=True)
    scores = subprocess.check_output([sys.executable, plagdet_script, tmp_path, tmp_path / "out"], text=True)
    *_, summaries, overall = map(float, re.findall(r"plagdet (\S+)", scores))
    assert overall >= least
    assert summaries >= least_on_summaries
