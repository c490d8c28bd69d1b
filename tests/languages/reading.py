"""A text's tokens in readable form."""

from indexer.analysis.code import analyse_code, code_stream
from indexer.analysis.views import tokens_of, without_names
from indexer.languages.kinds import NodeKind


def analysed(text, grammar):
    [analysis] = analyse_code([text], grammar)
    assert not analysis.problem
    return analysis


def symbols(text, grammar):
    return without_names(tokens_of([[analysed(text, grammar)]])).tolist()


def statements(text, grammar):
    """Variables and literals as they were typed, other names with their kind, and the rest as their kind."""
    stream, found = code_stream([text], grammar), []
    for kind, opens, start, stop in zip(
        map(NodeKind, stream.kind), stream.opens_statement, stream.tokens.start, stream.tokens.stop, strict=True
    ):
        found += [[]] * int(opens)
        if kind in (NodeKind.CALL, NodeKind.METHOD_NAME, NodeKind.ATTRIBUTE):
            found[-1].append(f"{kind.name}:{text[start:stop]}")
        else:
            is_typed = kind in (NodeKind.VARIABLE, NodeKind.NUMBER, NodeKind.STRING)
            found[-1].append(text[start:stop] if is_typed else kind.name)
    return [" ".join(statement) for statement in found]
