"""Too much is refused by what an archive states, before it is read."""

import io
import tarfile
import zipfile

import pytest
from fastapi import HTTPException, UploadFile

from indexer.server import limits
from indexer.server.received import submission_of


def zip_of(files):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for path, data in files.items():
            archive.writestr(path, data)
    return buffer.getvalue()


def sent(name, data):
    return submission_of([UploadFile(io.BytesIO(data), size=len(data), filename=name)])


def test_only_code_counts_and_none_of_it_is_unpacked(monkeypatch):
    monkeypatch.setattr(limits, "SUBMISSION_TEXT_BYTES", 1000)
    code = "int x;" * 100
    library = {"node_modules/a/a.js": code, "node_modules/a/package.json": "{}"}
    sent("work.zip", zip_of({"A.java": code, "data.csv": code, "plots.ipynb": code} | library))
    sent("damaged.zip", b"PK\3\4")
    too_much = zip_of({"A.java": code, "src/B.java": code})
    with pytest.raises(HTTPException, match="413: Unpacked"):
        sent("work.zip", zip_of({"inner.zip": too_much}))
    monkeypatch.setattr(zipfile.ZipFile, "open", lambda *_: pytest.fail("A member was opened."))
    with pytest.raises(HTTPException, match="413: Unpacked"):
        sent("work.zip", too_much)


def test_a_tar_is_refused_at_the_header_that_passes_the_limit():
    member = tarfile.TarInfo("data.bin")
    member.size = limits.SUBMISSION_UNPACKED_BYTES + 1
    with pytest.raises(HTTPException, match=r"413: work\.tar: too large"):
        sent("work.tar", member.tobuf())
