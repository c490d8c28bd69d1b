#!/usr/bin/env python3
"""Times intake on one folder of Java files, as it is and packed in each way.

Usage: python scripts/benchmarks/intake.py FOLDER
"""

import io
import subprocess
import sys
import tarfile
import tempfile
import time
import zipfile
from pathlib import Path

import py7zr

from indexer.intake.discover import discover
from indexer.intake.files.decoding import decode
from indexer.intake.found import IntakeOptions


def packed(files: list[Path], scratch: Path) -> dict[str, Path]:
    with (
        zipfile.ZipFile(scratch / "flat.zip", "w", zipfile.ZIP_DEFLATED) as flat,
        zipfile.ZipFile(scratch / "nested.zip", "w") as nested,
        tarfile.open(scratch / "all.tar.gz", "w:gz", compresslevel=1) as tar,
        py7zr.SevenZipFile(scratch / "all.7z", "w", filters=[{"id": py7zr.FILTER_LZMA2, "preset": 1}]) as solid,
    ):
        for file in files:
            with zipfile.ZipFile(inner := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as own:
                own.write(file, file.name)
            nested.writestr(f"{file.stem}.zip", inner.getvalue())
            flat.write(file, file.name)
            tar.add(file, file.name)
            solid.write(file, file.name)
    repository = scratch / "course.git"
    subprocess.run(["git", "init", "-q", "--bare", repository], check=True)
    git = [
        "git",
        f"--git-dir={repository}",
        "--work-tree=.",
        "-c",
        "user.name=x",
        "-c",
        "user.email=x",
        "-c",
        "gc.auto=0",
    ]
    for command in (["add", "."], ["commit", "-qm", "All"]):
        subprocess.run([*git, *command], cwd=files[0].parent, check=True)
    names = {"zip": "flat.zip", "zip of zips": "nested.zip", "tar.gz": "all.tar.gz", "solid 7z": "all.7z"}
    return {title: scratch / name for title, name in names.items()} | {"bare repository": repository}


def main(folder: Path) -> None:
    files = sorted(folder.glob("*.java"))
    start = time.process_time()
    for file in files:
        decode(file.read_bytes())
    print(
        f"{len(files):,} files; CPU seconds of this process. Read and decode alone: {time.process_time() - start:.2f}"
    )
    with tempfile.TemporaryDirectory() as scratch:
        for title, source in ({"folder": folder} | packed(files, Path(scratch))).items():
            start = time.process_time()
            found = discover(str(source), IntakeOptions()).found
            middle = time.process_time()
            read = sum(len(one.load().contents) for one in found)
            print(f"{title:16} find {middle - start:5.2f}  load {time.process_time() - middle:5.2f}  ({read:,} read)")


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]).absolute()) if len(sys.argv) == 2 else __doc__)
