"""No change may lose accuracy unnoticed. Raise a floor when its figure rises."""

import json
import shlex
import subprocess
import sys

import pytest

from tests.shared import SHARED, unpacked

MEASURES = ("AP", "P", "F1")
FLOORS = {
    "conplag": (0.92, 0.96, 0.80),
    "disguise-insert": (0.99, 0.99, 0.99),
    "disguise-llm": (0.975, 0.98, 0.86),
    "disguise-refactor": (0.99, 0.99, 0.99),
    "ir-plag": (0.915, 0.99, 0.01),
    "soco-contest": (0.92, 0.88, 0.85),
    "soco-course": (0.96, 0.92, 0.91),
}
"""Average precision of the scores, then precision and F1 of the flags."""
SCAN = f"{shlex.quote(sys.executable)} -m indexer scan {{cohort}} {{template}} --all --format csv --output {{out}}"


@pytest.fixture(scope="session")
def labelled_sets(tmp_path_factory):
    return unpacked("labelled", tmp_path_factory)


@pytest.mark.parametrize("name", FLOORS)
def test_accuracy_stays_above_its_floor(labelled_sets, name):
    command = [sys.executable, SHARED / "score.py", labelled_sets, "--sets", name, "--run", SCAN, "--json"]
    measured = json.loads(subprocess.check_output(command))[name]
    floors = dict(zip(MEASURES, FLOORS[name], strict=True))
    assert not {measure: measured[measure] for measure, floor in floors.items() if measured[measure] < floor}, floors
