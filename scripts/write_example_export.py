#!/usr/bin/env python3
"""Packs examples/course as Moodle would, for docs/tutorial.md. The people are invented."""

from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

EXAMPLES = Path(__file__).parents[1] / "examples"
EXPORT = EXAMPLES / "moodle-hw3.zip"
NAMES = (
    "Amira Haddad",
    "Bruno Costa",
    "Chen Wei",
    "Dalia Nasser",
    "Emeka Obi",
    "Felix Braun",
    "Greta Lind",
    "Hugo Martin",
    "Ines Duarte",
    "Jonas Berg",
    "Kaito Mori",
    "Leila Karimi",
    "Mateo Rojas",
)


def members() -> dict[str, bytes]:
    students = zip(NAMES, sorted((EXAMPLES / "course").iterdir()), strict=True)
    return {
        f"{name}_{number}_assignsubmission_file/{file.name}": file.read_bytes()
        for number, (name, folder) in enumerate(students, 5101)
        for file in sorted(folder.iterdir())
    }


if __name__ == "__main__":
    with ZipFile(EXPORT, "w") as export:
        for path, content in members().items():
            export.writestr(ZipInfo(path, (2026, 3, 2, 9, 0, 0)), content, ZIP_DEFLATED)
