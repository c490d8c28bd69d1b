"""Invented submissions, and a view of everything that an index would tell a check."""

import random
import subprocess
from dataclasses import replace

import numpy as np

from indexer.catalog.cases.ids import case_id
from indexer.catalog.reading import open_corpus
from indexer.model import Role, digests_of
from indexer.results import Entry, Evidence, Group, GroupKind, Pair, Result, Side, Standing
from indexer.retrieval.engine import Query

NO_EVIDENCE = Evidence(Side({}, ()), Side({}, ()), (), (), (), ())


def method(seed):
    chance = random.Random(f"method {seed}")

    def sum_():
        operands = [chance.choice(["a", "b", "c", str(chance.randrange(999))]) for _ in range(chance.randint(2, 4))]
        return "".join(f"{operand} {chance.choice('+-*/%^&|')} " for operand in operands)[:-3]

    forms = [
        lambda: f"c = {sum_()};",
        lambda: f"if (a > {sum_()}) {{ b += {sum_()}; }}",
        lambda: f"while (b < {sum_()}) {{ b++; c -= {sum_()}; }}",
        lambda: f'System.out.println("step {chance.randrange(10**6)}" + ({sum_()}));',
        lambda: f"a = Math.{chance.choice(['max', 'min', 'floorMod'])}({sum_()}, {sum_()});",
    ]
    body = "".join(f"        {chance.choice(forms)()}\n" for _ in range(10))
    return f"    public int m{seed}(int a, int b) {{\n        int c = a;\n{body}        return a + b + c;\n    }}\n"


def program(*seeds, comment=""):
    return f"// {comment}\npublic class Main {{\n{''.join(map(method, seeds))}}}\n"


def write(folder, **programs):
    """A folder for each student. A number stands for a program of three methods."""
    for name, text in programs.items():
        (folder / name).mkdir(parents=True, exist_ok=True)
        source = program(*range(10 * text, 10 * text + 3)) if isinstance(text, int) else text
        (folder / name / "Main.java").write_text(source)
    return folder


def commit(repository, *options):
    for command in ("init -q", "add .", "-c user.name=A -c user.email=a@example.org commit -qm work"):
        subprocess.run(["git", "-C", repository, *command.split(), *options * ("commit" in command)], check=True)


def remotes(folder, **programs):
    """A repository for each student, and the file that lists them."""
    for repository in write(folder, **programs).iterdir():
        commit(repository)
    listing = folder.with_suffix(".txt")
    listing.write_text("".join(f"{repository.as_uri()}\n" for repository in folder.iterdir()))
    return listing


def names(location, collection):
    with open_corpus(location) as corpus:
        return [submission.name for submission in corpus.submissions(collection)]


def query_for(corpus, submission):
    analyses = corpus.analyses(digests_of([submission])).values()
    terms = np.unique(np.concatenate([np.empty(0, np.uint64), *(analysis.terms for analysis in analyses)]))
    return Query(terms, np.ones(len(terms), np.int64), submission.people)


def state(location):
    with open_corpus(location) as corpus:
        submissions = [each for name in corpus.collections() for each in corpus.submissions(name)]
        templates = [each for name in corpus.collections() for each in corpus.templates(name)]
        queries = [query_for(corpus, each) for each in submissions]
        digests = digests_of([*submissions, *templates])
        return {
            "collections": corpus.collections(),
            "counts": {n: corpus.catalog.counts(c) for n, c in corpus.catalog.collections().items()},
            "submissions": submissions,
            "templates": templates,
            "holders": corpus.holders(digests),
            "contents": corpus.contents(digests),
            "size": corpus.engine.size(),
            "frequencies": [corpus.engine.count(query.terms).tolist() for query in queries],
            "hits": corpus.engine.search([*queries, *(replace(q, people=frozenset()) for q in queries)], 5),
        }


def flagging(corpus, collection, *links):
    """The result of a check that flags these pairs of names."""
    found = {submission.name: submission for submission in corpus.submissions(collection)}
    pairs = [Pair(a, b, 0.9, True, 0.8, 0.8, case_id(found[a], found[b])) for a, b in links]
    entries = [Entry(name, each, Role.CURRENT, Standing.CHECKED, 0.9, 0.8) for name, each in found.items()]
    group = Group(GroupKind.LINKED, tuple(sorted({name for link in links for name in link})))
    return Result("check", {}, pairs, entries, [group], [], evidence=lambda pair: NO_EVIDENCE)
