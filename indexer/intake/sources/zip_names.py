"""The names in a zip, which Windows long wrote in the system's code page without saying which."""

import math
import re
import zipfile
from contextlib import suppress

from charset_normalizer import from_bytes

_UTF8_FLAG = 0x800
_DOUBLE_BYTE = ["gb18030", "cp950", "cp932", "cp949"]
_CONSOLE = ["cp850", "cp852", "cp866"]
# Few programs write names in these, so it takes several words to believe it.
_WINDOWS = ["cp1251", "cp1252"]
_WORDS_FOR_WINDOWS = 3
_LETTERS_TO_JUDGE_BY = 128


def paths_in(archive: zipfile.ZipFile) -> list[str]:
    """One for each member. All legacy names are read in one code page, so different names stay different."""
    # `filename` has had its backslashes replaced on Windows, and in Big5 and Shift JIS that byte can end a letter.
    paths = [info.orig_filename.partition("\0")[0] for info in archive.infolist()]
    legacy: dict[int, bytes] = {}
    for number, info in enumerate(archive.infolist()):
        if not info.flag_bits & _UTF8_FLAG and not paths[number].isascii():
            raw = paths[number].encode("cp437")
            try:
                paths[number] = raw.decode()  # macOS and Linux write UTF-8 without saying so.
            except UnicodeError:
                legacy[number] = raw
    if legacy:
        code_page = _code_page(list(legacy.values()))
        for number, raw in legacy.items():
            with suppress(UnicodeError):
                paths[number] = raw.decode(code_page)
    return paths


def _code_page(names: list[bytes]) -> str:
    words = sorted({word for name in names for word in name.split(b"/") if not word.isascii()})
    # A name that is divided by slashes has no use for a backslash, other than as half of a letter.
    if any(b"/" in name and re.search(rb"[\x81-\xfe]\\", name) for name in names):
        candidates = _DOUBLE_BYTE
    else:
        candidates = _CONSOLE + _DOUBLE_BYTE + (_WINDOWS if len(words) >= _WORDS_FOR_WINDOWS else [])
    sample = b" ".join(words) + b" "
    if re.search("[\u4e00-\u9fff]", sample.decode("cp949", "ignore")):  # Korean has room for Chinese, but no use.
        candidates = [name for name in candidates if name != "cp949"]
    sample *= math.ceil(_LETTERS_TO_JUDGE_BY / len(sample))  # The library does not weigh the language of a short text.
    match = from_bytes(sample, cp_isolation=candidates, threshold=math.inf, preemptive_behaviour=False).best()
    return match.encoding if match else "cp437"
