"""Who has taken a case. A claim tells the other reviewers, and keeps nobody from deciding."""

import secrets
from collections.abc import Collection
from dataclasses import replace

from indexer.catalog.cases.history import signature_of
from indexer.catalog.cases.pins import Pin
from indexer.catalog.cases.records import CaseRecords
from indexer.catalog.stored import RecordType, now
from indexer.frozen import frozen


@frozen(kw_only=True)
class Claim(Pin):
    reviewer: str

    def is_by(self, reviewer: str) -> bool:
        return signature_of(self.reviewer) == signature_of(reviewer)


def claims_on(records: CaseRecords, cases: Collection[str] | None) -> dict[str, Claim]:
    """Of two at the same moment, the earlier counts."""
    return {case: claims[0] for case, claims in records.pins(RecordType.CLAIMS, Claim, cases).items()}


def take(records: CaseRecords, pin: Pin, reviewer: str, from_others: bool) -> Claim | None:
    """Returns the claim that counts afterwards, which may be another's."""
    case = pin.case
    if from_others:
        records.delete(RecordType.CLAIMS, records.pins(RecordType.CLAIMS, Claim, [case])[case])
    elif held := claims_on(records, [case]).get(case):
        return held
    sides = tuple(replace(side, files=(), skipped=()) for side in pin.submissions[:2])
    claim = Claim(key=f"{case}.{secrets.token_hex(8)}", case=case, time=now(), submissions=sides, reviewer=reviewer)
    records.add(RecordType.CLAIMS, [claim])
    if (held := claims_on(records, [case]).get(case)) and held.key != claim.key:
        records.delete(RecordType.CLAIMS, [claim])
    return held


def give_back(records: CaseRecords, case: str, reviewer: str) -> None:
    claims = records.pins(RecordType.CLAIMS, Claim, [case])[case]
    records.delete(RecordType.CLAIMS, [claim for claim in claims if claim.is_by(reviewer)])
