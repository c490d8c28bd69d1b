"""Schemathesis sends what the OpenAPI description allows and forbids."""

import os
import subprocess
import sys

import pytest

from tests.server.classes import cases, upload, with_a_copy
from tests.server.running import serving

_CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"


@pytest.mark.slow
def test_no_request_gets_a_server_error_or_an_undescribed_answer(tmp_path):
    with serving(tmp_path / "index") as server:
        client = server.client(token := server.token("Ann"))
        upload(client, "cs101/2026/hw3", with_a_copy())
        case = cases(client, "cs101/2026/hw3")["ann bo"]["id"]
        (tmp_path / "schemathesis.toml").write_text(f'[parameters]\n"path.case" = "{case}"\n')
        options = {
            "--header": f"Authorization: Bearer {token}",
            "--checks": _CHECKS,
            "--phases": "examples,coverage,fuzzing",
            "--max-examples": os.environ.get("PLAGINDEX_TEST_EXAMPLES", "8"),
            "--seed": "1",
            "--suppress-health-check": "all",
        }
        command = [sys.executable, "-m", "schemathesis.cli", "run", f"{server.url}/api/v1/openapi.json"]
        run = subprocess.run([*command, *map("=".join, options.items())], cwd=tmp_path, capture_output=True, text=True)
        assert run.returncode == 0, run.stdout + run.stderr + server.log
        assert "Traceback" not in server.log, server.log
        assert client.get(f"/cases/{case}/history").json()["events"], "It must have got as far as a real case."
