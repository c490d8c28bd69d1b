"""A folder of people is never silently taken for one person, nor one person's folders for people."""

import pytest

from tests.intake.building import find, java, under, write, zipped

PEOPLE = ["ann", "bo", "cy", "di", "ed", "fay", "gus", "hal", "ida"]


def programs(*folders, file="Main.java", package=False):
    return {f"{folder}/{file}": java(folder, folder.rpartition("/")[2] if package else "") for folder in folders}


def each(outer, inner, **options):
    return programs(*(f"{one}/{other}" for one in outer for other in inner), **options)


def read(source, **options):
    discovery = find(source, collection="c", **options)
    return [f"{found.collection}/{found.name}"[2:] for found in discovery.found], "Several" in discovery.grouping


@pytest.mark.parametrize("packing", ["folder", "zip", "a zip each"])
@pytest.mark.parametrize(
    "sections",
    [
        {"north": PEOPLE[:4], "south": PEOPLE[4:7]},
        {"lab1": PEOPLE[:3], "lab2": PEOPLE[3:5], "lab3": PEOPLE[5:]},
        {"monday": ["01", "02"], "tuesday": ["01", "02"]},
        {"monday": PEOPLE[:3], "tuesday": PEOPLE[3:4]},
        {"group A": PEOPLE[:7], "group B": [name * 2 for name in PEOPLE]},
    ],
    ids=lambda sections: min(sections),
)
def test_sections_are_one_class(tmp_path, sections, packing):
    expected = [f"{section}/{name}" for section, names in sections.items() for name in sorted(names)]
    if packing == "zip":
        source = write(tmp_path, {"hw.zip": zipped(programs(*expected))}) / "hw.zip"
    elif packing == "a zip each":
        source = write(tmp_path, {f"{section}.zip": zipped(programs(*names)) for section, names in sections.items()})
    else:
        source = write(tmp_path, programs(*expected))
    assert read(source) == (expected, False)
    assert "--layout plain" in find(source).grouping
    assert len(read(source, layout="plain")[0]) == len(sections)


def test_a_section_may_hold_files_named_after_people_and_lie_beside_the_starter(tmp_path):
    write(tmp_path, {f"accepted/{name}.java": java(name) for name in PEOPLE[:3]} | programs("starter"))
    assert read(tmp_path)[0] == ["accepted/ann.java", "accepted/bo.java", "accepted/cy.java", "starter"]


def test_a_section_that_is_an_export_keeps_its_people(tmp_path):
    export = {f"Jo {n}_{n}_assignsubmission_file_{file}.java": java(file) for n in "12" for file in "AB"}
    write(tmp_path, under("monday", export) | each(["tuesday", "friday"], PEOPLE[:2]))
    assert read(tmp_path)[0] == ["friday/ann", "friday/bo", "tuesday/ann", "tuesday/bo", "monday/Jo 1", "monday/Jo 2"]


def test_assignments_with_the_same_people_are_collections(tmp_path):
    found = find(write(tmp_path, each(["hw1", "hw2"], PEOPLE[:3])), collection="c").found
    assert [(one.collection, one.name) for one in found] == [(f"c/hw{n}", name) for n in "12" for name in PEOPLE[:3]]


@pytest.mark.parametrize(
    "files",
    [
        each(PEOPLE[:2], ["task1", "task2", "task3"]),
        each(PEOPLE[:2], ["1", "2", "3"]),
        each(PEOPLE[:4], ["bank", "maze", "chess"]),
        each(["ann"], ["model", "view", "rules"], package=True) | each(["bo"], ["data", "gui", "logic"], package=True),
        programs("ann/ann_bank", "ann/ann_maze", "ann/ann_chess", "bo/bo_bank", "bo/bo_maze", "bo/bo_chess"),
        programs("ann/hw", "ann/hw copy", "ann/hw_old", "ann/final"),
        programs("ann", "ann/timer", "ann/queue", "ann/clock"),
        each(["ann"], ["bank", "maze", "chess"]) | {"ann/pom.xml": ""},
    ],
)
def test_one_persons_folders_stay_together(tmp_path, files):
    files = files | programs("reference")
    assert read(write(tmp_path, files)) == (sorted({path.split("/")[0] for path in files}), False)


@pytest.mark.parametrize(
    "files",
    [
        programs(*PEOPLE[:4]) | each(["late"], PEOPLE[4:]),
        each(["bank", "maze"], PEOPLE),
        each(["north"], PEOPLE[:2]) | each(["south"], PEOPLE[2:4]),
        programs(*PEOPLE[:2]) | each(["late submissions"], PEOPLE[2:4]),
        programs(
            *(f"{name}/{project}{n}x" for n, name in enumerate(PEOPLE[:4]) for project in ("bank", "maze", "zoo"))
        ),
        each(["Team 1"], PEOPLE[:3]) | each(["Team 2"], PEOPLE[3:6]),
        under("2025", each(["hw1", "hw2"], PEOPLE[:3])) | under("2026", each(["hw1", "hw2"], PEOPLE[3:6])),
    ],
)
def test_a_doubt_is_put_to_the_user(tmp_path, files):
    assert read(write(tmp_path, files)) == (sorted({path.split("/")[0] for path in files}), True)
