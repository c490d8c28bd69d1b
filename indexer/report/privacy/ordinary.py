"""Tells "ask Mark" from "mark the cell".

Hiding every `mark` would spoil the evidence, and anyone who can guess the missing word would learn the name.
"""

import re

from indexer.report.privacy.shown_text import COMMENT_MARK, Form, ShownText
from indexer.report.privacy.usage import Usage
from indexer.report.privacy.words import WrittenWord

_USUAL_FOLDERS = frozenset({"src", "main", "test", "util", "lib", "app", "model", "view", "com", "org"})
_AFTER_ARTICLE = re.compile(r"\b(?:an?|the|each|every|new)\s+\Z", re.IGNORECASE)
_AFTER_CUE = re.compile(r"(?:\b(?:by|from|with|and|or|to)|,) +\Z")
_BEFORE_OBJECT = re.compile(r" +(?:an?|the|all|each|every|this|that|these|it|them|as|of|be|not)\b")
_GOES_ON = re.compile(r" +(?!(?:is|was|has|and|from)\b)[a-z]")
_AS_CODE = re.compile(r"\.\w|[(<\[]|\s+\w+ *[=;(]")
_WITHIN_SENTENCE = re.compile(r"[\w,&(] *\Z")
_WITHIN_COMMENT = re.compile(rf"(?:^|{COMMENT_MARK})[\s/*#|-]*\Z")
_NOTHING_MORE = re.compile(r"[\s\W\d]*\Z")
_THANKED = re.compile(
    r"\b(?:thanks(?: to)?|thank you|thx|ask|asked|help (?:from|of)|worked with)[ ,:]+\Z", re.IGNORECASE
)
_AS_A_PERSON = re.compile(
    r"['’]s\b| +(?:and (?:I|me)|helped|wrote|said|says|told|gave|showed|explained|suggested|solved|did|made|sent)\b"
)


def is_written_as_name(passage: ShownText, word: WrittenWord, usage: Usage, *, is_personal: bool, strict: bool) -> bool:
    """For a word that is both a name and an ordinary word.

    `is_personal`: it is the name of an author or of someone close to one, and so likely in a folder or class name.
    `strict`: a capital letter is enough, unless the sentence shows that the ordinary word is meant.
    """
    is_capital = word.spelling[:1].isupper()
    before, after = passage.line_around(word.start, word.end)
    if usage.is_starter_line(before + passage.text[word.start : word.end] + after):
        return False
    if passage.in_signature(word.start):
        return True
    if not (is_personal or is_capital or strict or _THANKED.search(before)):
        return False
    is_alone = word.end - word.start == len(word.token)
    if passage.form is Form.PATH or usage.names_folders(before):
        return is_personal and word.key not in _USUAL_FOLDERS and (is_alone or not usage.is_known_token(word.token))
    if not is_alone or not passage.in_sentence(word.start):
        is_type = word.token[0].isupper() and not word.token.isupper()
        return is_personal and is_type and not usage.is_known_token(word.token)
    if _THANKED.search(before) and not _BEFORE_OBJECT.match(after):
        return True
    if _AFTER_ARTICLE.search(before) or _AS_CODE.match(after):
        return False
    is_whole_comment = bool(_WITHIN_COMMENT.search(before) and _NOTHING_MORE.match(after))
    if not is_capital:
        return strict and (is_whole_comment or bool(_AS_A_PERSON.match(after)))
    if _WITHIN_SENTENCE.search(before):
        is_attribute = _GOES_ON.match(after) and not (_AFTER_CUE.search(before) or _AS_A_PERSON.match(after))
        return strict or (word.spelling.istitle() and not is_attribute)  # "get Head commit"
    return is_whole_comment or bool(_AS_A_PERSON.match(after)) or (strict and not _GOES_ON.match(after))
