"""Blackboard: `TASK_USER_attempt_TIME_FILE`, and a receipt for each attempt. A group's name stands for USER."""

import re
from collections import Counter
from contextlib import suppress

from indexer.intake import limits
from indexer.intake.files.decoding import decode
from indexer.intake.files.names import composed
from indexer.intake.layouts.identities import account, personal_logins, says_team
from indexer.intake.layouts.platforms.export import Export, Platform, shared_start
from indexer.intake.layouts.uploads import Upload
from indexer.intake.sources.tree import Leaf, Node, Unreadable
from indexer.model import Person

# The first time in a name is the platform's. The word before it is translated.
NAME = (
    r"(?P<head>.+?)_(?P<word>[^_]+)_(?P<day>\d{4}-\d\d-\d\d)-(?P<time>\d\d-\d\d-\d\d)"
    r"(?:_(?P<file>.+)|(?P<receipt>\.txt))?"
)
_KNOWN_WORDS = frozenset({"attempt", "poging", "versuch", "tentative", "tentativa", "tentativo", "intento", "尝试"})
_RECEIPT = re.compile(
    r"[^:\uff1a\n]+[:\uff1a] *(?P<name>.+?)(?: ?[(\uff08](?P<login>[^()\n]+)[)\uff09])? *$", re.MULTILINE
)


def _uploads(export: Export) -> list[Upload]:
    matches = [(node, m) for node, m in export.matches(NAME, "-") if "_" in m["head"]]
    if not matches:
        return []
    word = Counter(m["word"] for _, m in matches).most_common(1)[0][0]
    matches = [(node, m) for node, m in matches if m["word"] == word or m["word"].lower() in _KNOWN_WORDS]
    heads = sorted({m["head"] for _, m in matches})
    receipts = {m["head"]: person for node, m in matches if m["receipt"] and (person := _receipt(node, m["head"]))}
    is_evident = word.lower() in _KNOWN_WORDS or receipts or (len(heads) > 1 and shared_start(heads, "_"))
    if not (export.declared or is_evident):
        return []
    people = _people(export.collection, heads, receipts)
    uploads = []
    for node, m in matches:
        user, owner = people[m["head"]]
        when = f"{m['day']}T{m['time'].replace('-', ':')}"
        uploads.append(
            Upload(
                node, user, owner.id.rpartition(":")[2], (owner,), None if m["receipt"] else m["file"] or "", when, when
            )
        )
    return uploads


def _people(collection: str, heads: list[str], receipts: dict[str, tuple[str, str]]) -> dict[str, tuple[str, Person]]:
    """By `TASK_USER`. Either may hold underscores, so a receipt settles where the task ends, or else what all share."""
    tasks = sorted({head.removesuffix(login or name) for head, (login, name) in receipts.items()}, key=len)
    shared = shared_start(heads, "_")
    users, sure = {}, set()
    for head in heads:
        if head in receipts:
            users[head] = receipts[head][0] or receipts[head][1]
        else:
            task = next((task for task in reversed(tasks) if head.startswith(task)), "")
            users[head] = head[len(task or f"{shared or head.partition('_')[0]}_") :]
            # What two or three logins share may be the start of each.
            if task or head.count("_") == 1 or (shared and ("_" not in shared or len(heads) > 3)):
                sure.add(head)
    logins = personal_logins(users.values())
    if receipts and not any(login for login, _ in receipts.values()):
        logins = set()
    people = {}
    for head, user in users.items():
        login, name = receipts.get(head, ("", user))
        if login:
            lasts = login != name or user in logins
        else:  # Logins are in lower case, or have a number.
            lasts = head in sure and user in logins and not (user.isalpha() and user != user.lower())
        people[head] = (
            user,
            account("blackboard", user, name, collection, lasts and " " not in user and not says_team(user)),
        )
    return people


def _receipt(node: Node, head: str) -> tuple[str, str] | None:
    """The login and the name. A person's begins `Name: Ann Lee (alee)`, and a group's has no login."""
    with suppress(Unreadable):
        text = composed(decode(node.read(limits.MB))) if isinstance(node, Leaf) else ""
        if (m := _RECEIPT.match(text[:500])) and head.endswith(f"_{m['login'] or m['name']}"):
            return m["login"] or "", m["name"]
    return None


PLATFORM = Platform("Blackboard", _uploads)
