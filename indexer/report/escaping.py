"""Users' text stays text wherever it is shown."""

import re

_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def for_terminal(text: str) -> str:
    """Spells out escape codes and direction overrides."""
    return _CONTROLS.sub(lambda control: ascii(control[0])[1:-1], text)
