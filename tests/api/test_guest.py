"""plagindex inside another program: its threads, its worker pools, its signals and its memory."""

import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import pytest

import indexer
from indexer import text
from tests.programs import honest_class, java, methods, write
from tests.text import samples

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]
COURSE = ROOT / "tests/data/java/course"
SCAN = """
import sys
import indexer

def flagged(folder):
    return [(pair.a, pair.b) for pair in indexer.scan(folder).flagged]
"""
COPY = "[('copy.java', 's000.java')]"


@pytest.fixture(scope="module")
def large(tmp_path_factory):
    """Enough code to be analysed in workers."""
    files = honest_class(120) | {"copy.java": java(methods(100), rename=True)}
    assert sum(map(len, files.values())) > 150_000
    return write(tmp_path_factory.mktemp("large"), files)


def host(tmp_path, code, *arguments):
    (tmp_path / "host.py").write_text(SCAN + code)
    command = [sys.executable, tmp_path / "host.py", *arguments]
    return subprocess.run(command, capture_output=True, text=True, timeout=120, cwd=ROOT)


def test_24_calls_from_four_threads_give_the_serial_results(large, tmp_path):
    index = indexer.Index(tmp_path / "index")
    index.add(COURSE)
    calls = [
        partial(indexer.compare, COURSE / "amira", COURSE / "felix"),
        partial(indexer.compare, COURSE / "chen", COURSE / "greta"),
        partial(indexer.scan, COURSE, all_pairs=True),
        partial(indexer.scan, large),
        partial(index.lookup, COURSE / "greta"),
        partial(indexer.lookup, COURSE / "felix", index=tmp_path / "index"),
    ]

    def outcome(call):
        result = call()
        return result.pairs, result.submissions, result.skipped, [result.evidence(pair) for pair in result.flagged]

    serial = list(map(outcome, calls))
    assert all(evidence for *_, evidence in serial)
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-4)
    try:
        with ThreadPoolExecutor(4) as pool:
            assert list(pool.map(outcome, calls * 4)) == serial * 4
    finally:
        sys.setswitchinterval(interval)


def test_threads_may_make_the_very_first_calls(tmp_path):
    indexer.index(COURSE, index=tmp_path / "index")
    code = """
from concurrent.futures import ThreadPoolExecutor
course, index = sys.argv[1:]
calls = [
    lambda: indexer.scan(course),
    lambda: indexer.check(index=index),
    lambda: indexer.lookup(f"{course}/greta", index=index),
    lambda: indexer.compare(f"{course}/chen", f"{course}/greta"),
]
print(*ThreadPoolExecutor(4).map(lambda call: len(call().flagged), calls))
"""
    done = host(tmp_path, code, COURSE, tmp_path / "index")
    assert (done.stdout, done.stderr) == ("2 2 1 1\n", "")


def test_a_threaded_host_aligns_a_pan_list_in_new_interpreters(tmp_path):
    files = {f"susp/{n}.txt": samples.COMETS + samples.BEES for n in range(30)} | {"src/s.txt": samples.BEES}
    write(tmp_path, files | {"pairs": "".join(f"{n}.txt s.txt\n" for n in range(30))})
    with ThreadPoolExecutor(1) as pool:
        run = pool.submit(text.pan, *(tmp_path / name for name in ("pairs", "src", "susp", "out"))).result()
    assert (run.pairs, run.passages, run.skipped) == (30, 30, [])


@pytest.mark.parametrize("method", ["fork", "spawn", "forkserver"])
def test_it_runs_in_the_daemonic_workers_of_a_pool(large, tmp_path, method):
    code = """
if __name__ == "__main__":
    import multiprocessing
    with multiprocessing.get_context(sys.argv[2]).Pool(2) as pool:
        print(*pool.map(flagged, [sys.argv[1]] * 2))
"""
    done = host(tmp_path, code, large, method)
    assert (done.stdout, done.stderr) == (f"{COPY} {COPY}\n", "")


def test_a_threaded_host_is_neither_forked_nor_run_again(large, tmp_path):
    code = """
import os, threading
print("started", flush=True)
os.register_at_fork(before=lambda: print("forked", flush=True))
threading.Thread(target=threading.Event().wait, daemon=True).start()
print(flagged(sys.argv[1]))
"""
    done = host(tmp_path, code, large)
    assert (done.stdout, done.stderr) == (f"started\n{COPY}\n", "")


def test_a_new_interpreter_imports_nothing_from_a_students_folder(large, tmp_path):
    write(tmp_path, {f"student/{name}.py": "raise SystemExit('imported')" for name in ("pickle", "numpy", "indexer")})
    code = """
import os, threading
os.chdir(sys.argv[2])
threading.Thread(target=threading.Event().wait, daemon=True).start()
print(flagged(sys.argv[1]))
"""
    done = host(tmp_path, code, large, tmp_path / "student")
    assert (done.stdout, done.stderr) == (f"{COPY}\n", "")


def test_the_hosts_watchdog_and_exit_handlers_stay_its_own(large, tmp_path):
    code = """
import atexit, faulthandler, gc, os, signal
faulthandler.enable()
threads = set(os.listdir("/proc/self/task"))
faulthandler.dump_traceback_later(3600)  # It must not fire: a dump of running code can crash CPython (gh-140815).
[watchdog] = set(os.listdir("/proc/self/task")) - threads
atexit.register(print, "left")
handler = signal.getsignal(signal.SIGINT)
print(flagged(sys.argv[1]), faulthandler.is_enabled(), gc.isenabled(), signal.getsignal(signal.SIGINT) is handler)
print(watchdog in os.listdir("/proc/self/task"))
"""
    done = host(tmp_path, code, large)
    assert (done.returncode, done.stdout, done.stderr) == (0, f"{COPY} True True True\nTrue\nleft\n", "")


def is_running(process):
    try:
        return Path(f"/proc/{process}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except (FileNotFoundError, ProcessLookupError):
        return False


@pytest.mark.parametrize("fork", [True, False], ids=["forked", "new interpreter"])
def test_a_worker_stuck_in_c_dies_with_its_killed_parent(tmp_path, fork):
    stuck = """
import ctypes, os
def work(batch):
    os.write(2, b"%d\\n" % os.getpid())
    ctypes.PyDLL(None).sleep(100)  # With the interpreter's lock held.
"""
    (tmp_path / "stuck.py").write_text(stuck)
    code = f"import stuck; from indexer.workers import in_workers; list(in_workers(stuck.work, [[1]], 100, {fork}))"
    with subprocess.Popen([sys.executable, "-c", code], cwd=tmp_path, stderr=subprocess.PIPE) as parent:
        worker = int(parent.stderr.readline())
        assert worker != parent.pid and is_running(worker)
        parent.send_signal(signal.SIGKILL)
    for _ in range(600):
        if not is_running(worker):
            return
        time.sleep(0.05)
    pytest.fail("The worker is still there.")


FORGETFUL = """
import gc
from pathlib import Path
from indexer import text
from indexer.report.html import write_report

def use(folder):
    index = indexer.Index(f"{folder}/index")
    index.add(f"{folder}/class", prose=True)
    for result in (
        indexer.scan(f"{folder}/class", prose=True),
        index.check(),
        index.lookup(f"{folder}/class/ann", prose=True),
        indexer.compare(f"{folder}/class/ann", f"{folder}/class/bo"),
        text.compare(f"{folder}/class/ann", f"{folder}/class/bo"),
        text.compare(f"{folder}/class/ann", f"{folder}/class/bo", detector="svm"),
    ):
        assert result.pairs
        write_report(result, Path(folder, "report.html"))
    text.pan(f"{folder}/pairs", f"{folder}/class/ann", f"{folder}/class/bo", f"{folder}/out")

def mentions(each, word):
    if isinstance(each, str | bytes):
        return each is not word and word in repr(each).lower()
    parts = [*each, *each.values()] if type(each) is dict else gc.get_referents(each)
    return any(mentions(part, word) for part in parts if not gc.is_tracked(part))

def holders(word):
    holding = [each for each in gc.get_objects() if mentions(each, word)]
    owners = [owner for each in holding for owner in (each, *gc.get_referrers(each))]
    return {getattr(owner, "__qualname__", type(owner).__name__) for owner in owners}

use(sys.argv[1])
gc.collect()
print(sorted(holders("".join(["zyx", "quorv"]))))
"""


def test_no_word_of_a_student_stays_in_memory(tmp_path):
    code = (COURSE / "amira/Maze.java").read_text().replace("cameFrom", "zyxquorv") + "// zyxquorv\n"
    essay = samples.BEES.replace("queen", "zyxquorv")
    files = {
        f"class/{name}/{file}": body for name in ("ann", "bo") for file, body in (("A.java", code), ("a.txt", essay))
    }
    done = host(tmp_path, FORGETFUL, write(tmp_path, files | {"pairs": "a.txt a.txt"}))
    assert (done.stdout, done.stderr) == ("[]\n", "")
