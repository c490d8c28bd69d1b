"""No change may lose accuracy unnoticed. Raise a floor when its figure rises."""

import json
import shlex
import subprocess
import sys

import pytest

from tests.shared import SHARED, unpacked

MEASURES = ("AP", "P", "F1")
FLOORS = {
    "conplag": (0.925, 0.95, 0.80),
    "disguise-insert": (0.99, 0.99, 0.99),
    "disguise-llm": (0.975, 0.98, 0.86),
    "disguise-refactor": (0.99, 0.99, 0.99),
    "ir-plag": (0.915, 0.99, 0.01),
    "soco-contest": (0.93, 0.88, 0.85),
    "soco-course": (0.96, 0.92, 0.91),
}
"""Average precision of the scores, then precision and F1 of the flags."""
OTHER_FLOORS = {
    "c-soco": (0.69, 0.88, 0.55),
    "cpp-disguise-insert": (0.995, 0.92, 0.95),
    "cpp-vkcup": (0.99, 0.95, 0.97),
    "python-tinkoff": (0.985, 0.91, 0.91),
}
SCAN = f"{shlex.quote(sys.executable)} -m indexer scan {{cohort}} {{template}} --all --format csv --output {{out}}"


@pytest.fixture(scope="session")
def java_sets(tmp_path_factory):
    return unpacked("labelled", tmp_path_factory)


@pytest.fixture(scope="session")
def other_sets(tmp_path_factory):
    return unpacked("languages", tmp_path_factory) / "labelled"


@pytest.mark.slow
@pytest.mark.parametrize("name", FLOORS | OTHER_FLOORS)
def test_accuracy_stays_above_its_floor(request, name):
    labelled_sets = request.getfixturevalue("java_sets" if name in FLOORS else "other_sets")
    command = [sys.executable, SHARED / "score.py", labelled_sets, "--sets", name, "--run", SCAN, "--json"]
    measured = json.loads(subprocess.check_output(command))[name]
    floors = dict(zip(MEASURES, (FLOORS | OTHER_FLOORS)[name], strict=True))
    assert not {measure: measured[measure] for measure, floor in floors.items() if measured[measure] < floor}, floors
