"""Files as the index stores them: all that it takes to judge a round where the index is out of reach."""

from collections.abc import Collection, Iterable
from dataclasses import field
from typing import Self

from indexer.analysis.record import Analysis
from indexer.catalog.catalog import Catalog
from indexer.catalog.stored import RecordType, content_of
from indexer.frozen import frozen
from indexer.model import Content
from indexer.pipeline.classes import CheckedClass
from indexer.pipeline.findings import Findings
from indexer.pipeline.memory_corpus import MemoryCorpus
from indexer.pipeline.rounds.round import Round


@frozen
class StoredFiles:
    analyses: dict[str, bytes] = field(default_factory=dict)
    contents: dict[str, bytes] = field(default_factory=dict)

    @classmethod
    def read(cls, catalog: Catalog, digests: Collection[str]) -> Self:
        return cls(catalog.records.get(RecordType.ANALYSES, digests), catalog.records.get(RecordType.CONTENTS, digests))

    def judge(self, inputs: Round) -> Findings:
        analyses = {d: Analysis.from_bytes(self.analyses[d]) for d in inputs.digests() if d in self.analyses}
        corpus = MemoryCorpus(analyses=analyses)
        corpus.starter = inputs.templates
        return inputs.judge(CheckedClass(inputs.name, inputs.submissions, corpus, False), self._texts)

    def _texts(self, digests: Iterable[str]) -> dict[str, Content]:
        return {digest: content_of(digest, self.contents[digest]) for digest in digests}
