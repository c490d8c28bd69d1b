"""The clocks that the benchmarks read."""

import resource
import time


def timed(step, *arguments, **options):
    """What the step returns, its wall seconds, and the CPU seconds of this process and of the children that ended."""
    wall, processor = time.perf_counter(), _processor_seconds()
    outcome = step(*arguments, **options)
    return outcome, time.perf_counter() - wall, _processor_seconds() - processor


def _processor_seconds():
    return sum(sum(resource.getrusage(whose)[:2]) for whose in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
