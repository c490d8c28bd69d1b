"""Invented names in several scripts are planted all over the example course, which is then really scanned."""

import json
import random
import re
import unicodedata
from dataclasses import replace
from pathlib import Path

import pytest

import indexer
from indexer.cli.output import Format, emit
from indexer.report.anonymous import anonymized
from tests.report.samples import embedded

COURSE = Path(__file__).parents[2] / "tests/data/java/course"
# The sounds that a name is made of, how many, and an ending that it can take.
SCRIPTS = [
    (["zu", "qo", "vy", "xa", "ju", "wi"], 4, "s"),
    (["żó", "łę", "ñú", "ře", "ğü", "ệx"], 4, "a"),
    (["жу", "щи", "фё", "цы", "хю", "бэ"], 4, "ой"),
    (["ψυ", "ξώ", "θή", "ζα", "φο", "βι"], 4, "ς"),
    (["ضغ", "ظف", "ثخ", "ذش", "صق", "طك"], 3, "ي"),
    (["क्षि", "ज्ञो", "घू", "झा", "ठे", "ढ़ी"], 3, "ने"),
    (list("鑫淼焱垚犇骉羴猋麤"), 3, "的作业"),
    (list("쀍똠뷁햏쌰켱퓽췐"), 3, "의"),
]


def invent(chance, script, taken):
    sounds, count, ending = script
    while (name := "".join(chance.sample(sounds, count)).capitalize()) in taken:
        pass
    taken.add(name)
    return name, ending


def spellings(chance, name, ending):
    escaped = "".join(f"\\u{ord(letter):04x}" for letter in name)
    invisible = name[:2] + chance.choice("\u200b\u200d\xad") + name[2:]
    return [name, name.upper(), name + ending, unicodedata.normalize("NFD", name), escaped, invisible]


def read(text):
    """As a person, or a search, would find a name in it."""
    text = re.sub(r"\\+u([0-9a-f]{4})", lambda escape: chr(int(escape[1], 16)), text)
    letters = unicodedata.normalize("NFKD", text).casefold()
    return "".join(letter for letter in letters if unicodedata.category(letter) not in ("Mn", "Cf"))


def plant(root, seed):
    """Returns the class's folder, each student's names and id, and the names of people who are no students."""
    chance, taken = random.Random(seed), set()
    scripts = chance.sample(SCRIPTS, len(SCRIPTS))
    people = [
        ([invent(chance, script, taken) for _ in "ab"], str(chance.randrange(10**7, 10**8))) for script in scripts
    ]
    strangers = [invent(chance, script, taken) for script in scripts]
    folder = root / strangers[0][0] / f"hw {strangers[1][0]}"
    for source, (((first, _), (last, _)), id) in zip(sorted(COURSE.iterdir()), people, strict=True):
        own = folder / f"{first} {last}_{id}_assignsubmission_file"
        everyone = [*strangers, *(name for names, _ in people for name in names)]
        for file in source.rglob("*.java"):
            lines = [f"// {first} {last}, {id}, {last}@{strangers[2][0]}.example"]
            for line in file.read_text().split("\n"):
                name, ending = chance.choice(everyone)
                lines.append(line + f" // {chance.choice(spellings(chance, name, ending))}" * line.endswith(";"))
            field, other = chance.choice(everyone)[0], chance.choice(people)
            lines.append(f'class By{last} {{ int count{field} = {other[1]}; String s = "for\\n{other[0][0][0]}"; }}')
            path = own / chance.choice(everyone)[0] / f"{file.stem}{last}.java"
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text("\n".join(lines), encoding="utf-8")
        (own / f"{chance.choice(everyone)[0]}.zip").write_bytes(b"PK\3\4 damaged")
    late = invent(chance, scripts[0], taken)[0]
    (folder / f"{late}_1234567_assignsubmission_file").mkdir()
    (folder / f"{late}_1234567_assignsubmission_file" / f"work.{strangers[3][0]}").write_text("?")
    students = {f"{first} {last}": [first, last, id] for ((first, _), (last, _)), id in people}
    return folder, students | {late: [late, "1234567"]}, [name for name, _ in strangers]


def content_of(page):
    return page.name + json.dumps(embedded(page), ensure_ascii=False)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_no_anonymous_output_has_any_of_them(tmp_path, capsys, seed):
    folder, students, strangers = plant(tmp_path, seed)
    planted = [read(name) for name in (*strangers, *(name for names in students.values() for name in names))]
    scanned = indexer.scan([str(folder)], all_pairs=True)
    assert scanned.flagged and scanned.skipped
    scanned = replace(scanned, pairs=[replace(pair, note=" ".join(strangers) + pair.a) for pair in scanned.pairs])
    sides = [str(next(folder.glob(f"{name}_*"))) for name in (scanned.flagged[0].a, scanned.flagged[0].b)]
    for number, found in enumerate((scanned, indexer.compare(*sides))):
        leaked = {}
        for anonymize in (False, True):
            out = tmp_path / f"out-{number}-{anonymize}"
            out.mkdir()
            emit(found, Format.TABLE, None, out / "report.html", anonymize, out / "cases")
            for format in (Format.CSV, Format.JSON):
                emit(found, format, out / f"rows.{format}", anonymize=anonymize)
            outputs = [*capsys.readouterr(), *map(content_of, out.rglob("*.html"))]
            outputs += [(out / name).read_text(encoding="utf-8") for name in ("rows.csv", "rows.json")]
            everything = read("\n".join(outputs))
            leaked[anonymize] = [name for name in planted if name in everything]
        assert len(leaked[False]) > len(planted) / 2
        assert leaked[True] == []


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_a_case_file_has_only_its_own_two_students(tmp_path, seed):
    folder, students, _ = plant(tmp_path, seed)
    found = indexer.scan([str(folder)])
    emit(found, case_files=tmp_path / "cases")
    assert found.flagged
    for pair in found.flagged:
        page = read(content_of(tmp_path / "cases" / f"case-{pair.id}.html"))
        named = {student for student, names in students.items() if any(read(name) in page for name in names)}
        assert named == {pair.a, pair.b}


@pytest.mark.slow
def test_a_small_class_stays_readable(tmp_path):
    found = indexer.scan([str(COURSE)])
    hidden = anonymized(found, tmp_path / "key.csv")
    assert hidden.flagged
    for pair in hidden.flagged:
        evidence = hidden.evidence(pair)
        words = re.findall(r"\w+", " ".join([*evidence.a.texts.values(), *evidence.b.texts.values()]))
        assert sum("anon" in word.lower() for word in words) < len(words) / 20
        assert "[removed]" not in " ".join([*evidence.reasons, *hidden.notes])
