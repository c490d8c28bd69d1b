"""How each course platform names what it exports, and so who handed in what."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import datetime
from os.path import commonprefix
from typing import Any, NamedTuple

from indexer.intake import limits
from indexer.intake.files.decoding import decode
from indexer.intake.files.names import GRADESCOPE_METADATA, composed, without_archive_suffix
from indexer.intake.sources.tree import Entry, Folder, Leaf, Node, Part, Refused, Unreadable, is_container, whole
from indexer.model import Person


class Upload(NamedTuple):
    """One child of an export."""

    node: Node
    name: str
    key: str
    """Tells apart people of one name."""
    owners: tuple[Person, ...]
    file: str | None = ""
    """Its name as it was handed in. Empty: as it is now. None: the platform wrote it."""
    attempt: str = ""
    """Sorts by time."""
    submitted: str = ""


class Export(NamedTuple):
    collection: str
    folder: Node
    children: list[Node]
    declared: bool
    """The user named the platform, so it need not be evident."""

    def matches(self, pattern: str, hint: str) -> list[tuple[Node, re.Match[str]]]:
        """Only names that hold `hint` are tried, which keeps a large plain folder cheap."""
        match = re.compile(pattern, re.DOTALL).fullmatch
        return [(node, m) for node in self.children if hint in node.name and (m := match(composed(node.name)))]


def local_id(collection: str, key: str) -> str:
    """Joins a person's attempts where the key means nothing outside one assignment."""
    return f"local:{collection}:{key}"


def _moodle(export: Export) -> list[Upload]:
    uploads = []
    for node, m in export.matches(r"(.+?)_(\d+)_assignsubmission_([a-z]+)(?:_(.*)|\.\w+)?", "_assignsubmission_"):
        name, number, _, file = m.groups()
        owner = Person(local_id(export.collection, f"{number}:{name}"), name)
        uploads.append(Upload(node, name, number, (owner,), file if file and file[0] != "." else ""))
    return uploads


def _canvas(export: Export) -> list[Upload]:
    number = r"\d+" if export.declared else r"\d{3,}"
    late = "(?i:late)_"
    file = rf"(?:{number}_(?P<file>.+)|(?:text|link)\.html)"
    anonymous = export.matches(rf"(?:{late})?anon_(?P<id>[^\W_]+)_(?:\d+_)?(?P<file>.+)", "anon_")
    named = export.matches(rf"(?!(?:{late})?anon_)(?P<name>.*?)_(?:{late})?(?P<id>\d+)_{file}", "_")
    # Names such as ann_2026_001_Main.java fit too. In a real export each number has one name, and names differ.
    people = {(m["id"], m["name"]) for _, m in named}
    evident = len(people) == len(dict(people)) and 2 * len(named) >= len(export.children) - 2
    varied = len({name for _, name in people}) > 1 or export.folder.name.startswith("submissions")
    if not (export.declared or (evident and varied)):
        named = []
    if not export.declared and 2 * len(anonymous) < len(export.children) - 2:
        anonymous = []
    people_of = [(node, m, Person(f"canvas:{m['id']}", m["name"] or m["id"])) for node, m in named]
    people_of += [(node, m, Person(local_id(export.collection, m["id"]), f"anon_{m['id']}")) for node, m in anonymous]
    # Canvas numbers a file that is handed in again: Main-1.java.
    return [
        Upload(node, person.name, m["id"], (person,), re.sub(r"-\d{1,2}(?=\.\w+$)", "", m["file"] or ""))
        for node, m, person in people_of
    ]


def _blackboard(export: Export) -> list[Upload]:
    attempt = "attempt|poging|Versuch|tentative|tentativa|tentativo|intento"
    matches = export.matches(rf"(.+_.+?)_(?i:{attempt})_(\d{{4}}-\d\d-\d\d)-(\d\d-\d\d-\d\d)(?:_(.+)|(\.txt))?", "_")
    heads = list({m[1] for _, m in matches})
    assignment = _shared_start(heads, "_")
    receipts = {m[1]: person for node, m in matches if m[5] and (person := _receipt(node, m[1]))}
    uploads = []
    for node, m in matches:
        head, day, time, file, receipt = m.groups()
        user = head[len(assignment) + 1 :] if assignment else head.rpartition("_")[2]
        user, name = receipts.get(head, (user, user))
        when = f"{day}T{time.replace('-', ':')}"
        owners = (Person(f"blackboard:{user}", name),)
        uploads.append(Upload(node, user, user, owners, None if receipt else file or "", when, when))
    return uploads


def _receipt(node: Node, head: str) -> tuple[str, str] | None:
    """It begins `Name: Ann Lee (alee)`, which also settles where the assignment's name ends."""
    with suppress(Unreadable):
        text = composed(decode(node.read(limits.MB))) if isinstance(node, Leaf) else ""
        if (m := re.match(r"[^:\n]+: *(.+) \((.+)\)", text[:500])) and head.endswith(f"_{m[2]}"):
            return m[2], m[1]
    return None


def _brightspace(export: Export) -> list[Upload]:
    when = r"[\w .,]{0,25}\d{4},? (?:\d{1,2}[:_.]?)?\d{2}(?:\s?[AaPp]\.?[Mm]\.?)?"
    uploads = []
    for node, m in export.matches(rf"(\d+)-\d+ ?- (.+?) ?- ({when})(?: ?- (.+)|\.\w+)?", "- "):
        number, name, written, file = m.groups()
        time = _brightspace_time(written)
        uploads.append(
            Upload(node, name, number, (Person(f"brightspace:{number}", name),), file or "", time or written, time)
        )
    return uploads


def _brightspace_time(written: str) -> str:
    *day, clock = re.sub(r"\s(?=[AP]M)", "", re.sub("[,.:_]", "", written.upper()).replace("SEPT ", "SEP ")).split()
    twelve_hours = clock.endswith("M")
    text = f"{' '.join(day)} {clock.zfill(6 if twelve_hours else 4)}"
    for order in ("%b %d %Y", "%B %d %Y", "%d %b %Y", "%d %B %Y"):
        with suppress(ValueError):
            return datetime.strptime(text, order + (" %I%M%p" if twelve_hours else " %H%M")).isoformat()
    return ""


def _gradescope(export: Export) -> list[Upload]:
    metadata = next((node for node in export.children if node.name == GRADESCOPE_METADATA), None)
    if not isinstance(metadata, Leaf):
        return []
    import yaml

    try:
        # This loader makes only strings, lists and maps, whatever Ruby tags the file has.
        loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
        records = yaml.load(decode(metadata.read(limits.DOCUMENT_BYTES)), loader)
        children = {without_archive_suffix(node.name): node for node in export.children}
        return [_gradescope_upload(export, children, name, _unmarked(record)) for name, record in records.items()]
    except (Unreadable, yaml.YAMLError, AttributeError, TypeError):
        return []


def _gradescope_upload(export: Export, children: dict[str, Node], folder: str, record: dict[str, Any]) -> Upload:
    owners = []
    for submitter in map(_unmarked, record.get("submitters") or ()):
        # The address is the account. Instructors type the student number, and may leave it out.
        key = submitter.get("email", "").lower() or submitter.get("sid")
        owners.append(Person(f"gradescope:{key}" if key else "", composed(submitter.get("name") or key or folder)))
    missing = Refused(folder, f"{export.folder.place}/{folder}", f"named in {GRADESCOPE_METADATA}, but not there")
    time = ""
    with suppress(ValueError):
        time = datetime.fromisoformat(re.sub(r"\.\d+| (?=[-+Z])", "", record.get("created_at", ""))).isoformat()
    name = " & ".join(sorted(owner.name for owner in owners)) or folder
    key = folder.removeprefix("submission_")
    return Upload(children.get(without_archive_suffix(folder), missing), name, key, tuple(owners), submitted=time)


def _unmarked(record: dict[str, Any]) -> dict[str, Any]:
    return {key.lstrip(":"): value for key, value in record.items()}


def _artemis(export: Export) -> list[Upload]:
    matches = [
        (node, m)
        for node in export.children
        if node.name.count("-") >= 3 and is_container(node)
        if (m := re.fullmatch(r"(.+-.+)-(\d+)-([^\W\d].*?)(?:\.git)?", without_archive_suffix(composed(node.name))))
    ]
    if not export.declared and matches:
        exercise = Counter(m[1] for _, m in matches).most_common(1)[0][0]
        matches = [(node, m) for node, m in matches if m[1] == exercise]
        logins = {m[2] if m[3] == "student-submission" else m[3] for _, m in matches}
        if 2 * len(matches) < len(export.children) - 3 or not 1 < len(logins) == len({m[2] for _, m in matches}):
            return []
    uploads = []
    for node, m in matches:
        _, number, login = m.groups()
        anonymous = login == "student-submission"
        name = f"student-{number}" if anonymous else login
        owner = Person("", name) if anonymous else _account("artemis", login.removeprefix("practice-"))
        uploads.append(Upload(node, name, number, (owner,)))
    return uploads


def _github_classroom(export: Export) -> list[Upload]:
    folders = [node for node in export.children if isinstance(node, Folder)]
    named = re.fullmatch(r"(.+?)-(submissions|\d\d-\d\d-\d{4}(-\d\d){3})", without_archive_suffix(export.folder.name))
    prefix = f"{named[1]}-" if named else ""
    evident = bool(named) and 2 * sum(folder.name.startswith(prefix) for folder in folders) > len(folders)
    if not evident:
        prefix = _shared_start([folder.name for folder in folders], "-") + "-"
        if not export.declared and (len(folders) < 2 or not all(folder.is_repository() for folder in folders)):
            return []
    logins = [(f, f.name[len(prefix) :].removesuffix(".git")) for f in folders if f.name.startswith(prefix)]
    if not export.declared and 2 * sum(login.isdigit() for _, login in logins) > len(logins):
        return []
    # A guessed prefix may have eaten part of each login, and a wrong id would keep two people from being compared.
    sure = evident or export.declared
    return [
        Upload(folder, login, folder.name, (_account("github", login) if sure else Person("", login),))
        for folder, login in logins
        if login
    ]


def _shared_start(names: list[str], separator: str) -> str:
    return commonprefix(names).rpartition(separator)[0]  # noqa: RUF071


def _account(platform: str, login: str) -> Person:
    """Next term's `team-1` are other people."""
    team = re.match(r"(team|group|grupp?[eo]|grp|student)([^a-z]|$)", login.lower())
    return Person("" if team else f"{platform}:{login.lower()}", login)


class Platform(NamedTuple):
    title: str
    uploads: Callable[[Export], list[Upload]]


PLATFORMS = {
    "gradescope": Platform("Gradescope", _gradescope),
    "moodle": Platform("Moodle", _moodle),
    "blackboard": Platform("Blackboard", _blackboard),
    "brightspace": Platform("Brightspace", _brightspace),
    "canvas": Platform("Canvas", _canvas),
    "artemis": Platform("Artemis", _artemis),
    "github-classroom": Platform("GitHub Classroom", _github_classroom),
}
"""The most distinctive first."""


def entries_of(collection: str, uploads: Iterable[Upload]) -> list[Entry]:
    """One for each attempt. The first has the person's bare name, so that a later one renames nothing."""
    people: dict[tuple[str, str], dict[str, list[Upload]]] = defaultdict(lambda: defaultdict(list))
    for upload in uploads:
        people[upload.name, upload.key][upload.attempt].append(upload)
    namesakes = Counter(name for name, _ in people)
    entries = []
    for (name, key), attempts in people.items():
        person = name if namesakes[name] == 1 else f"{name} ({key})"
        for number, attempt in enumerate(sorted(attempts, key=_natural)):
            group = attempts[attempt]
            parts = tuple(_part_of(upload) for upload in group if upload.file is not None)
            if not parts:
                parts = (whole(Refused(group[0].node.name, group[0].node.place, "only the platform's receipt")),)
            label = re.sub(r"(?<=\d)T(?=\d)", " ", attempt)
            unique = f"{person} ({label})" if number else person
            entries.append(Entry(collection, unique, parts, group[0].owners, group[0].submitted))
    return entries


def _part_of(upload: Upload) -> Part:
    return Part(upload.file, upload.node) if upload.file else whole(upload.node)


def _natural(text: str) -> str:
    return re.sub(r"\d+", lambda number: number[0].zfill(12), text)
