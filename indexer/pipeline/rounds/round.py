"""A class judged once: among itself, or with its nominees from elsewhere. The same inputs give the same findings."""

from functools import cache
from pathlib import Path

import indexer
from indexer.frozen import frozen
from indexer.model import Submission, digest_of, digests_of
from indexer.pipeline.by_evidence import Outsiders, among_classmates, judge_across
from indexer.pipeline.classes import CheckedClass
from indexer.pipeline.findings import Findings, Texts
from indexer.pipeline.settings import Settings


@frozen
class Round:
    name: str
    submissions: list[Submission]
    templates: list[Submission]
    settings: Settings
    outsiders: Outsiders | None = None

    @property
    def everyone(self) -> list[Submission]:
        return [*self.submissions, *(self.outsiders.submissions if self.outsiders else ())]

    def digests(self) -> list[str]:
        theirs = self.outsiders.templates.values() if self.outsiders else ()
        return digests_of([*self.everyone, *self.templates, *(one for given in theirs for one in given)])

    def fingerprint(self) -> str:
        """Of all that the findings depend on."""
        parts = [
            _source_digest(),
            self.name,
            repr(self.settings),
            _identify(self.submissions),
            _identify(self.templates),
        ]
        if outsiders := self.outsiders:
            parts += [_identify(list(outsiders.submissions)), str(outsiders.unseen)]
            parts += [repr([sorted(keys) for keys in outsiders.nominated.values()])]
            parts += [f"{name} {_identify(list(given))}" for name, given in outsiders.templates.items()]
        return digest_of(*parts)

    def judge(self, checked: CheckedClass, texts: Texts) -> Findings:
        """`checked` is this class, with a corpus that has the analyses."""
        findings = Findings(texts)
        if self.outsiders:
            judge_across(checked, self.outsiders, self.settings, findings)
        else:
            among_classmates(checked, self.settings, findings)
        return findings


def _identify(submissions: list[Submission]) -> str:
    return repr([(one.key, sorted(one.people), [(f.path, f.digest) for f in one.files]) for one in submissions])


@cache
def _source_digest() -> str:
    """An installation from git changes its code, and not its version."""
    sources = sorted(Path(indexer.__file__).parent.rglob("*.py"))
    return digest_of(indexer.__version__, *(path.read_bytes().decode("latin-1") for path in sources))
