"""A server's requests share one result, and with it the texts that were parsed for its evidence."""

import threading
from types import SimpleNamespace

from indexer.evidence import source_text
from indexer.model import Content


def test_two_requests_at_once_get_the_same_parsed_text(monkeypatch):
    """The second comes while the first loads the text, and goes on until it has either finished or has to wait."""
    has_stopped, lock, answers = threading.Event(), threading.Lock(), []

    class WatchedLock:
        def __enter__(self):
            if not lock.acquire(blocking=False):
                has_stopped.set()
                lock.acquire()

        def __exit__(self, *error):
            lock.release()

    class InterruptedContents(dict):
        def __getitem__(self, digest):
            if second.ident is None:
                second.start()
                has_stopped.wait()
            return super().__getitem__(digest)

    def ask():
        try:
            answers.append(texts.of(["a"])["a"])
        finally:
            has_stopped.set()

    monkeypatch.setattr(source_text, "threading", SimpleNamespace(Lock=WatchedLock))
    texts = source_text.RecentTexts(InterruptedContents(a=Content.of("class A { }", "java")))
    second = threading.Thread(target=ask)
    ask()
    second.join()
    assert answers[0] is answers[1]
