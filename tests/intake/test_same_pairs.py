"""The example course, handed in through each platform and saved in every way, is judged as the clean folder is."""

import itertools
from pathlib import Path

import pytest

import indexer
from tests.intake.building import PACKERS, write, zipped

COURSE = Path(__file__).parents[2] / "tests/data/java/course"
NAMINGS = {
    "moodle": "{name}_{number}_assignsubmission_file_/{file}",
    "canvas": "{name}_{number}_9{number}_{file}",
    "blackboard": "HW_1_{name}_attempt_2026-03-01-14-05-59_{file}",
    "brightspace": "{number}-77 - {name} - Dec 5, 2024 1149 AM - {file}",
    "gradescope": "submission_{number}/{file}",
    "github classroom": "maze-submissions/maze-{name}/{file}",
    "artemis": "cs1-maze-{number}-{name}/{file}",
}


def scores(source):
    return {
        frozenset((pair.a, pair.b)): (pair.score, pair.flagged) for pair in indexer.scan(source, all_pairs=True).pairs
    }


@pytest.fixture(scope="module")
def clean():
    found = scores(COURSE)
    assert {flagged for _, flagged in found.values()} == {True, False}
    return found


@pytest.mark.parametrize("platform", NAMINGS)
def test_a_messy_export_gives_the_pairs_of_the_clean_folder(tmp_path, clean, platform):
    savings = itertools.cycle([("utf-16", "\r\n"), ("utf-8-sig", "\r"), ("utf-8", "\r\n"), ("utf-16-be", "\n")])
    packers = itertools.cycle(PACKERS.items())
    export, metadata = {}, ""
    for number, person in enumerate(sorted(path for path in COURSE.iterdir() if path.is_dir()), 100):
        (encoding, line_end), (suffix, pack) = next(savings), next(packers)
        files = {
            f"my work/{file.name}": file.read_text("utf-8").replace("\n", line_end).encode(encoding)
            for file in person.glob("*.java")
        }
        name = NAMINGS[platform].format(name=person.name, number=number, file=f"hw{suffix}")
        export[name] = pack(files | {"__MACOSX/._Main.java": b"\0\5\x16\7"})
        metadata += f"submission_{number}:\n  :submitters:\n  - :name: {person.name}\n"
    if platform == "gradescope":
        export["submission_metadata.yml"] = metadata
    assert scores(write(tmp_path, {"download.zip": zipped(export)}) / "download.zip") == clean
