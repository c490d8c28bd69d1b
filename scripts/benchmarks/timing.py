"""The clocks that the benchmarks read."""

import os
import time


def timed(step, *arguments, **options):
    """What the step returns, its wall seconds, and the CPU seconds of this process and of the children that ended."""
    wall, processor = time.perf_counter(), sum(os.times()[:4])
    outcome = step(*arguments, **options)
    return outcome, time.perf_counter() - wall, sum(os.times()[:4]) - processor
