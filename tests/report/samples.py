"""Results built by hand, so that each test says exactly what is matched."""

import json
import re

from indexer.model import File, Person, Role, Skipped, Submission, Verdict, digest_of
from indexer.results import (
    Discount,
    Entry,
    Evidence,
    Fragment,
    Group,
    GroupKind,
    Likeness,
    Pair,
    Result,
    Side,
    Span,
    Standing,
)

STARTER = "import java.util.*;"
SUM_A = """int total(int[] prices) {
        int sum = 0;
        for (int price : prices) sum += price; // off by won
        return sum;
    }"""
SUM_B = """int total(int[] costs) {
        int acc = 0;
        System.out.println("adding");
        for (int cost : costs) acc += cost; // off by won
        return acc;
    }"""
GREETING = 'void greet() { System.out.println("Helo, world"); }'
TEXT_A = (
    f"// @author Ann Lee\n{STARTER}\nclass Till {{\n    {SUM_A}\n" + "    // filler\n" * 80 + f"    {GREETING}\n}}\n"
)
TEXT_B = f"{STARTER}\n// Bo Müller, with thanks to Carl Ortega\nclass Shop {{\n    {SUM_B} // and ortega again\n}}\n"
GREETER_B = f"class Greeter {{\n    {GREETING}\n}}\n"


def span(path, text, part):
    start = text.index(part)
    end = start + len(part)
    return Span(path, start, end, text.count("\n", 0, start) + 1, text.count("\n", 0, end - 1) + 1)


def entry(name, standing=Standing.CHECKED, best=0.1, role=Role.CURRENT, paths=("Main.java",), **submission):
    files = tuple(File(path, "0") for path in paths)
    return Entry(
        name, Submission("hw3", name, files, **submission), role, standing, best, best / 2 if best > 0.5 else 0
    )


def pair(a, b, score=0.9, flagged=True, **rest):
    return Pair(a, b, score, flagged, 0.8, 0.6, digest_of(a, b)[:10], **rest)


def one_match(text_a, part_a, text_b=None, part_b=None, path="Main.java", **rest):
    text_b, part_b = text_b or text_a, part_b or part_a
    fragment = Fragment(span(path, text_a, part_a), span(path, text_b, part_b), Likeness.IDENTICAL, 12, 0)
    extras = {"shared_comments": (), "shared_strings": (), "reasons": ()} | rest
    return Evidence(Side({path: text_a}, ()), Side({path: text_b}, ()), (fragment,), **extras)


def result(pairs=(), entries=None, evidence=None, command="scan", **rest):
    names = dict.fromkeys(name for each in pairs for name in (each.a, each.b))
    fields = {"options": {"method": "evidence"}, "groups": [], "skipped": []} | rest
    entries = [entry(name) for name in names] if entries is None else entries
    return Result(command, pairs=list(pairs), submissions=entries, evidence=lambda _: evidence, **fields)


ANN_AND_BO = Evidence(
    Side({"src/annlee/Till.java": TEXT_A}, ((span("src/annlee/Till.java", TEXT_A, STARTER), Discount.STARTER),)),
    Side({"Notes.java": "class Notes {}\n", "Shop.java": TEXT_B, "Greeter.java": GREETER_B}, ()),
    (
        Fragment(
            span("src/annlee/Till.java", TEXT_A, SUM_A),
            span("Shop.java", TEXT_B, SUM_B),
            Likeness.RENAMED,
            31,
            0,
            (("prices", "costs"), ("sum", "acc"), ("price", "cost")),
        ),
        Fragment(
            span("src/annlee/Till.java", TEXT_A, GREETING),
            span("Greeter.java", GREETER_B, GREETING),
            Likeness.IDENTICAL,
            14,
            3,
        ),
    ),
    ("off by won",),
    ("Helo, world",),
    ("80% of A's own code is matched in B.",),
    others=10,
)
OTHERS = one_match("class Secret { int onlyCarlAndDeeWroteThis; }\n", "int onlyCarlAndDeeWroteThis;")


def course():
    unread = Skipped("Eve Novak_77_assignsubmission_file/work.zip", "the archive is encrypted", "Eve Novak")
    ann = {"owners": (Person("canvas:471100", "Ann Lee"),), "origin": "/exports/Ann Lee", "commit": "c0ffee1"}
    entries = [
        entry("Ann Lee", best=0.93, paths=ANN_AND_BO.a.texts, submitted="2026-03-01T10:00:00+00:00", **ann),
        entry("Bo Müller", best=0.93, paths=ANN_AND_BO.b.texts, submitted="2026-03-03T10:00:00+00:00"),
        entry("Carl Ortega", best=0.81),
        entry("Dee Okafor", best=0.81),
        entry("Eve Novak", Standing.NOT_CHECKED, 0, paths=(), skipped=(unread,)),
        entry("Finn Berg", Standing.TOO_LITTLE, 0),
        entry("Gita Rao", best=0.22),
    ]
    pairs = [
        pair("Ann Lee", "Bo Müller", 0.93),
        pair("Carl Ortega", "Dee Okafor", 0.81, verdict=Verdict.DISMISSED, note="Dee had leave to pair up"),
        pair("Bo Müller", "Carl Ortega", 0.7),
        pair("Dee Okafor", "Gita Rao", 0.22, flagged=False),
    ]
    groups = [
        Group(GroupKind.LINKED, ("Ann Lee", "Bo Müller", "Carl Ortega", "Dee Okafor")),
        Group(GroupKind.WIDESPREAD, ("Ann Lee", "Dee Okafor", "Gita Rao"), "// from Gita\nclass FastReader {}"),
    ]
    return Result(
        "scan",
        {"method": "evidence", "paths": "/exports/Ann Lee, /exports/Gita Rao"},
        pairs,
        entries,
        groups,
        [unread],
        lambda asked: ANN_AND_BO if asked.a == "Ann Lee" else OTHERS,
        ["Each folder, such as Finn Berg, is one submission."],
    )


def embedded(page):
    return json.loads(re.search(r'type="application/json">(.*?)</script>', page.read_text(encoding="utf-8"), re.S)[1])
