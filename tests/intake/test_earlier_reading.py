"""An index that read the same files differently reads them again."""

import indexer
from indexer.intake import source_context
from indexer.languages.html.scripts import scripts_in
from indexer.languages.vue import expressions
from tests.intake.building import write

HIDDEN = "rows.filter((row) => row.price > limit).map((row) => row.price * row.amount).join(separator)"


def test_version_3_did_not_read_a_components_expressions(tmp_path, monkeypatch):
    write(tmp_path / "hw", {"ann/App.vue": f"<template>{{{{ {HIDDEN} }}}}</template>\n<script>start()</script>"})
    with indexer.Index(tmp_path / "index") as index:
        with monkeypatch.context() as earlier:
            earlier.setattr(source_context, "_VERSION", 3)
            earlier.setattr(expressions, "code_in", scripts_in)
            index.add(tmp_path / "hw")
        [before] = index.submissions("hw")
        changed = [index.reindex().sources[0].changed for _ in range(2)]
        [after] = index.submissions("hw")
    [today] = indexer.scan(tmp_path / "hw").submissions
    assert changed == [1, 0]
    assert before.files != after.files == today.submission.files
