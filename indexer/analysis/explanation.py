"""One file's analysis in readable form."""

from indexer.analysis.code import analyse_code, annotated, code_stream
from indexer.analysis.normalise.data_tables import table_stretches
from indexer.analysis.terms import occurrences
from indexer.analysis.views import FINGERPRINT_TOKENS, fingerprints, tokens_of
from indexer.arrays import inside
from indexer.fields import terms_of
from indexer.frozen import frozen
from indexer.languages.grammar import Grammar
from indexer.languages.kinds import IS_SPELLED, NodeKind


@frozen(slots=True)
class TreeNode:
    depth: int
    kind: str
    line: int
    text: str
    """Of a leaf."""


def _name(kind: int) -> str:
    return NodeKind(kind).name.lower().replace("_", " ")


def annotated_nodes(text: str, grammar: Grammar) -> list[TreeNode]:
    parsed = annotated([text], grammar)
    tree, data = parsed.tree, parsed.data.tobytes()
    lines = (parsed.data == ord("\n")).cumsum()
    folded = inside(len(parsed.data), *table_stretches(tree))[tree.start] & ~tree.mask(NodeKind.TABLE)
    nodes, depths = [], [0] * len(tree)
    for node in range(1, len(tree)):
        parent, kind, start = tree.parent[node], tree.kind[node], tree.start[node]
        is_shown = kind != NodeKind.OTHER and not folded[node]
        depths[node] = depths[parent] + is_shown
        if is_shown:
            is_leaf = tree.after[node] == node + 1 or kind in (NodeKind.STRING, NodeKind.TABLE)
            spelling = " ".join(data[start : tree.stop[node]].decode().split()) if is_leaf else ""
            nodes.append(TreeNode(int(depths[parent]), _name(kind), int(lines[start]) + 1, spelling))
    return nodes


def field_texts(text: str, grammar: Grammar) -> list[tuple[str, int, str]]:
    """Each occurrence of a term outside the n-grams: its field, the term, and its text."""
    parsed = annotated([text], grammar)
    data = parsed.data.tobytes()
    return [
        (found.field, term, " ".join(data[start:stop].decode().split()))
        for found in occurrences(parsed)
        for term, start, stop in zip(found.terms(parsed).tolist(), found.start, found.stop, strict=True)
    ]


def term_texts(text: str, grammar: Grammar) -> dict[int, str]:
    texts = {term: spelling for _, term, spelling in field_texts(text, grammar)}
    tokens, located = tokens_of([analyse_code([text], grammar)]), code_stream([text], grammar).tokens

    def shown(token: int) -> str:
        is_spelled = IS_SPELLED[tokens.kind[token]] and not tokens.is_chosen[token]
        return (
            text[located.start[token] : located.stop[token]] if is_spelled else ""
        ) or f"<{_name(tokens.kind[token])}>"

    places, hashes = fingerprints(tokens)
    for first, term in zip(places.tolist(), terms_of("ngrams", hashes).tolist(), strict=True):
        texts[term] = " ".join(map(shown, range(first, first + min(FINGERPRINT_TOKENS, int(tokens.remaining[first])))))
    return texts
