"""Leads from the aliases and case ids of anonymous output back to the real ones."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from indexer.catalog.cases.ids import checked_id

if TYPE_CHECKING:
    from indexer.catalog.cases.verdict_files import SavedVerdict


class CaseIds:
    def __init__(self, key: str | Path | None) -> None:
        from indexer.report.privacy.key import real_halves, real_keys, version_secrets

        self.halves = {} if key is None else real_halves(Path(key))
        self._anonymous = {real: half for half, real in self.halves.items()}
        self._names = {} if key is None else real_keys(Path(key))
        self.secrets = {} if key is None else version_secrets(Path(key))

    def real(self, case: str) -> str:
        from indexer.report.privacy.key import real_case_id

        return real_case_id(checked_id(case), self.halves)

    def anonymous(self, case: str) -> str:
        from indexer.report.privacy.key import real_case_id

        return real_case_id(case, self._anonymous)

    def real_name(self, name: str) -> str:
        return self._names.get(name.upper(), name)

    def real_verdict(self, saved: "SavedVerdict") -> "SavedVerdict":
        versions = saved.versions and tuple((self.halves.get(half, half), shown) for half, shown in saved.versions)
        return replace(saved, case=self.real(saved.case), versions=versions)
