"""Inputs for the speed benchmark, made once in a work folder."""

import io
import random
import re
import shutil
import zipfile

_NAME = re.compile(r"\b[a-z]\w*\b(?![.(\w])")
_NUMBER = re.compile(r"\b\d+\b")
_STATEMENT = re.compile(r"(?<=[;{]\n)[ \t]*(?!else|while|case|default|do)\w[^{}\n]*;\n(?!\s*else)")
"""One that can go without breaking the syntax. A broken file costs far more to parse."""
_KEYWORDS = frozenset(
    """abstract assert boolean break byte case catch char class continue default do double else enum extends false
    final finally float for if implements import instanceof int interface long native new null package private
    protected public return short static super switch synchronized this throw throws transient true try void volatile
    while length""".split()  # noqa: SIM905
)


def made(folder, files):
    """`files` yields (path, text or bytes), and runs only if the folder is not there yet."""
    if not folder.exists():
        shutil.rmtree(draft := folder.with_suffix(".draft"), ignore_errors=True)
        for path, content in files:
            (draft / path).parent.mkdir(parents=True, exist_ok=True)
            (draft / path).write_bytes(content if isinstance(content, bytes) else content.encode())
        draft.rename(folder)
    return folder


def texts(folder):
    return [text for path in sorted(folder.iterdir()) if (text := path.read_text(errors="replace")).strip()]


def variant(text, rng):
    """Other names and numbers, and some statements gone, so that it is no duplicate to the index."""
    suffix = rng.choice("ABCDEFGHJKLMNPQRSTUVWXYZ") + str(rng.randrange(100))
    text = _NAME.sub(lambda name: name[0] if name[0] in _KEYWORDS else name[0] + suffix, text)
    text = _NUMBER.sub(lambda number: number[0] if rng.random() < 0.8 else str(rng.randrange(1000)), text)
    return _STATEMENT.sub(lambda statement: statement[0] if rng.random() > 0.25 else "", text)


def archive(contest, jdk_sources, size):
    """The contest's files, then the JDK's of up to 30 KB, then variants of the contest's."""
    real, rng = texts(contest), random.Random(0)
    library = []
    if size > len(real) + 1000:
        with zipfile.ZipFile(jdk_sources) as jdk:
            library = [
                jdk.read(one) for one in jdk.infolist() if one.filename.endswith(".java") and one.file_size < 30_000
            ]
        print(f"{size:,} files: {len(real):,} from contests, {len(library):,} from the JDK, the rest synthetic")
    known = rng.sample(real, min(size, len(real))) + library
    for number in range(size):
        yield f"f{number:06}.java", known[number] if number < len(known) else variant(rng.choice(real), rng)


def unusual(work, contest, course):
    """By title, the arguments of a scan that nobody tuned for."""
    real, rng = texts(contest), random.Random(1)
    starter = "\n".join(rng.sample(real, 19))

    def zipped(members):
        with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as packed:
            for name, content in members:
                packed.writestr(name, content)
        return buffer.getvalue()

    def long_files():
        lines = "\n".join(rng.sample(real, 400)).split("\n")[:20_000]
        yield from (
            ("long.java", "\n".join(lines)),
            ("other.java", real[0]),
            ("again.java", variant("\n".join(lines), rng)),
        )

    projects = ((f"p{number // 40}/F{number % 40}.java", text) for number, text in enumerate(rng.sample(real, 12_000)))
    mostly_starter = ((f"s{number}.java", f"{starter}\n{text}") for number, text in enumerate(rng.sample(real, 300)))
    zips = ((f"{path.stem}.zip", zipped([("Main.java", path.read_bytes())])) for path in sorted(course.iterdir()))
    handed_out = [(f"G{number}.java", text) for number, text in enumerate(random.Random(2).sample(real, 35))]

    def built_on_them():
        rng = random.Random(3)
        for number in range(300):
            own = [(f"F{place}.java", text) for place, text in enumerate(rng.sample(real, 5))]
            yield from ((f"p{number}/{name}", text) for name, text in handed_out + own)

    template = made(work / "starter", [("Main.java", starter)])
    return {
        "300 projects of 40 files": [made(work / "projects", projects)],
        "300 projects with 35 of 40 files in common": [
            alike := made(work / "alike", built_on_them()),
            *("--template", made(work / "handed-out", handed_out)),
        ],
        "the same, these files undeclared": [alike],
        "two files of 20,000 lines": [made(work / "long", long_files())],
        "2,000 identical submissions": [made(work / "same", ((f"s{n}.java", real[7]) for n in range(2000)))],
        "300 with 95% starter code": [folder := made(work / "mostly-starter", mostly_starter), "--template", template],
        "the same, starter undeclared": [folder],
        "a zip of 259 zips": [made(work / "zips", [("class.zip", zipped(zips))]) / "class.zip"],
    }
