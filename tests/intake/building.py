"""Builds what instructors bring, from dictionaries of paths to contents."""

import io
import os
import subprocess
import tarfile
import zipfile

import py7zr

from indexer.intake.discover import discover
from indexer.intake.found import IntakeOptions


def java(name, package=""):
    header = f"package {package};\n\n" if package else ""
    return f'{header}public class Main {{\n    void run() {{\n        System.out.println("{name}");\n    }}\n}}\n'


def as_bytes(content):
    return content.encode() if isinstance(content, str) else content


def write(root, files):
    for path, content in files.items():
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).mkdir(exist_ok=True) if content is None else (root / path).write_bytes(as_bytes(content))
    return root


def under(folder, files):
    return {f"{folder}/{path}": content for path, content in files.items()}


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for path, content in files.items():
            archive.writestr(zipfile.ZipInfo(path + "/" * (content is None)), content or "", zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def tarred(files, compression="gz"):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode=f"w:{compression}") as archive:
        for path, content in files.items():
            info = tarfile.TarInfo(path)
            info.size = len(as_bytes(content))
            archive.addfile(info, io.BytesIO(as_bytes(content)))
    return buffer.getvalue()


def seven_zipped(files, **options):
    buffer = io.BytesIO()
    with py7zr.SevenZipFile(
        buffer, "w", filters=None if options else [{"id": py7zr.FILTER_LZMA2, "preset": 1}], **options
    ) as archive:
        for path, content in files.items():
            archive.writestr(as_bytes(content), path)
    return buffer.getvalue()


PACKERS = {".zip": zipped, ".tar.gz": tarred, ".7z": seven_zipped}


def git(folder, *arguments, date="2026-03-01T10:00:00+01:00"):
    identity = ["-c", "user.name=Ann", "-c", "user.email=ann@example.edu", "-c", "commit.gpgsign=false"]
    environment = {**os.environ, "GIT_AUTHOR_DATE": date, "GIT_COMMITTER_DATE": date}
    done = subprocess.run(["git", *identity, *arguments], cwd=folder, env=environment, capture_output=True, check=True)
    return done.stdout.decode().strip()


def commit(folder, files, **options):
    write(folder, files)
    git(folder, "init", "-q", "-b", "main")
    git(folder, "add", "-A")
    git(folder, "commit", "-qm", "work", **options)
    return git(folder, "rev-parse", "HEAD")


def find(source, mirrors=None, collection=None, **options):
    return discover(str(source), IntakeOptions(**options), collection, mirrors)


def submissions(source, **options):
    return {found.name: found.load().submission for found in find(source, **options).found}


def texts(source, **options):
    loaded = {found.name: found.load() for found in find(source, **options).found}
    return {
        name: {file.path: content.text for file, content in zip(one.submission.files, one.contents, strict=True)}
        for name, one in loaded.items()
    }


def stamps(source, **options):
    return {found.name: found.stamp for found in find(source, **options).found}


def reasons(submission):
    return {skipped.path: skipped.reason for skipped in submission.skipped}
