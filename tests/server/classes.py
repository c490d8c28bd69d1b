"""Invented classes, and the requests that bring them in."""

import io
import socket
import zipfile
from contextlib import closing

from tests.catalog.course import program
from tests.server.running import finished

COPIED = program(900, 901, 902)


def honest(size, first=1):
    return {f"s{n:02}": program(*range(10 * n, 10 * n + 3)) for n in range(first, first + size)}


def with_a_copy(size=6):
    return honest(size) | {"ann": COPIED, "bo": COPIED.replace("// ", "// mine")}


def zipped(programs):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name, text in programs.items():
            archive.writestr(f"{name}/Main.java", text)
    return buffer.getvalue()


def upload(client, collection, programs, **fields):
    files = {"file": ("export.zip", zipped(programs))}
    job = finished(client, client.post("/uploads", data={"collection": collection, **fields}, files=files))
    assert job["state"] == "done", job
    return job


def submit(client, collection, name, text, **fields):
    data = {"collection": collection, "name": name, **fields}
    return client.post("/submissions", data=data, files={"file": ("Main.java", text)})


def look_up(client, text, **params):
    return client.post("/lookups", files={"file": ("Main.java", text)}, params=params)


def cases(client, collection):
    """The flagged pairs, by their two names."""
    reply = client.get("/cases", params={"collection": collection})
    assert reply.status_code == 200, reply.text
    return {f"{pair['a']} {pair['b']}": pair for pair in reply.json()["pairs"] if pair["flagged"]}


def converse(server, user, *files, language="java", settings="directory 0\nX 0\nmaxmatches 10\nshow 250"):
    """Every line that the server says."""
    sent = f"moss {user}\n{settings}\nlanguage {language}\n".encode()
    for number, (name, data) in enumerate(files, 1):
        sent += f"file {number} {language} {len(data)} {name}\n".encode() + data
    with closing(socket.create_connection(("127.0.0.1", server.moss_port), timeout=60)) as connection:
        connection.sendall(sent + b"query 0 \nend\n")
        return connection.makefile().read().splitlines()
