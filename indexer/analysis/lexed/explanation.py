"""One file's analysis by tokens in readable form."""

from bisect import bisect_right

from indexer.analysis.explanation import TreeNode
from indexer.analysis.lexed.analysis import analyse_lexed, terms_for
from indexer.analysis.lexed.fields import field_texts
from indexer.analysis.lexed.tokens import Token, tokenised
from indexer.analysis.views import FINGERPRINT_TOKENS, fingerprints, tokens_of
from indexer.fields import terms_of
from indexer.languages.interface import Language


def lexed_nodes(text: str, language: Language) -> list[TreeNode]:
    """There is no syntax tree, only definitions with their statements and tokens."""
    line_ends = [place for place, character in enumerate(text) if character == "\n"]
    nodes = []
    for member in tokenised(text, language).members:
        for token in member.tokens:
            line, is_first = bisect_right(line_ends, token.start) + 1, token is member.tokens[0]
            if is_first:
                nodes.append(TreeNode(0, "definition" if member.name else "code", line, ""))
            if is_first or token.opens_statement:
                nodes.append(TreeNode(1, "statement", line, ""))
            nodes.append(TreeNode(2, _kind(token), line, " ".join(text[token.start : token.stop].split())))
    return nodes


def lexed_term_texts(text: str, language: Language) -> dict[int, str]:
    file = tokenised(text, language)
    found = list(field_texts(file))
    texts = dict(zip(terms_for(found).tolist(), (spelling for _, spelling in found), strict=True))
    tokens, every = tokens_of([analyse_lexed([text], language)]), [t for m in file.members for t in m.tokens]
    shown = [
        f"<{_kind(token)}>" if is_chosen or not token.spelling else token.spelling
        for token, is_chosen in zip(every, tokens.is_chosen, strict=True)
    ]
    places, hashes = fingerprints(tokens)
    for first, term in zip(places.tolist(), terms_of("ngrams", hashes).tolist(), strict=True):
        texts[term] = " ".join(shown[first : first + min(FINGERPRINT_TOKENS, int(tokens.remaining[first]))])
    return texts


def _kind(token: Token) -> str:
    return token.kind.name.lower().replace("_", " ")
