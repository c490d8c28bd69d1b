"""The tree becomes a stream of tokens, member by member, in canonical order."""

import numpy as np
from numpy.typing import NDArray

from indexer.analysis.hashing import short
from indexer.analysis.members import members, statements
from indexer.analysis.normalise.formats import with_plain_formats
from indexer.analysis.normalise.forms import canonical_places, shortened
from indexer.analysis.normalise.inlining import in_order
from indexer.analysis.normalise.pruning import pruned, pruned_annotations
from indexer.analysis.normalise.rewriting import rewritten
from indexer.analysis.normalise.variables import simplify
from indexer.analysis.record import Trait
from indexer.analysis.routine import routine_methods
from indexer.analysis.stream import Stream, Symbols
from indexer.analysis.syntax.annotation import among
from indexer.analysis.syntax.assigned_names import keep_first_declarations
from indexer.analysis.syntax.parsing import Parsed
from indexer.analysis.syntax.tree import Tree
from indexer.analysis.typed_words import typed_words
from indexer.arrays import Hashes, Indices, changes, is_in, offsets
from indexer.languages.grammar import Binding, Grammar, Pass
from indexer.languages.kinds import IS_SPELLED, IS_TOKEN, METHODS, NodeKind


def token_stream(parsed: Parsed, grammar: Grammar) -> Stream:
    tree, routine = rewritten(pruned(parsed, grammar), grammar), grammar.routine
    if grammar.binding is Binding.ASSIGNMENT:
        keep_first_declarations(tree, parsed)
    if Pass.SHORT_FORMS in grammar.passes:
        tree = shortened(tree)
    tree = with_plain_formats(tree, parsed, grammar)
    heads, begins = members(tree, parsed, grammar)
    simplified, openers = simplify(tree, parsed, grammar, begins), statements(tree, parsed)
    place = canonical_places(tree, parsed, simplified, grammar.passes)
    nodes, opens_statement = in_order(tree, simplified, place, openers)
    kind, spelling, start, stop = _columns(tree, nodes)

    sizes = np.bincount(np.searchsorted(begins, start, "right") - 1, minlength=len(heads))
    tokens = Symbols(short(spelling), start, stop, sizes)
    firsts = offsets(sizes)[:-1]
    opens_statement[firsts[sizes > 0]] = True
    is_method = tree.are(heads, *METHODS) & (sizes > 0)
    name = np.append(spelling, np.uint64(0))[firsts] * is_method
    file = parsed.file_of(begins)
    is_offered = tree.are(heads, NodeKind.EXPORTED)
    if grammar.calls_variables:  # Whoever is handed a function can call it.
        values = tree.nodes(NodeKind.VARIABLE, NodeKind.ATTRIBUTE)
        mentioned = tree.spelling[values] + parsed.file_of(tree.start[values]).astype(np.uint64)
        is_offered |= is_in(name + file.astype(np.uint64), mentioned)
    traits = (
        Trait.ENTRY.value * (is_method & among(name, routine.entry_points))
        | Trait.LOADED.value * (~is_method | is_offered)
        | Trait.ROUTINE.value * ((heads > 0) & (sizes == 0))
        | Trait.ROUTINE.value * (is_method & routine_methods(kind, spelling, sizes, name, file, routine))
    )
    class_names = np.zeros(len(tree), np.uint64)
    class_names[tree.parent[tree.nodes(NodeKind.CLASS_NAME)]] = tree.spelling[tree.nodes(NodeKind.CLASS_NAME)]
    is_callback = tree.are(heads, NodeKind.CALLBACK) | among(name, routine.callbacks)
    name = np.where(is_callback, class_names[tree.enclosing(heads, tree.mask(NodeKind.CLASS))], name)
    words = typed_words(parsed, begins, routine)
    stream = Stream(kind, opens_statement, tokens, words, short(name), traits.astype(np.uint8), file)
    annotations = pruned_annotations(parsed, grammar)
    return stream if annotations is None else _with_annotations(stream, annotations, begins)


def _columns(tree: Tree, nodes: Indices) -> tuple[NDArray[np.uint8], Hashes, Indices, Indices]:
    """The kind, spelling, start and stop of the tokens that the nodes are."""
    kind, start = tree.kind[nodes], tree.start[nodes]
    spelling = np.where(IS_SPELLED[kind], tree.spelling[nodes], np.uint64(0))
    spelling[kind == NodeKind.UPDATE.value] <<= np.uint64(32)  # Into the half that is kept.
    return kind, spelling, start, np.where(tree.after[nodes] == nodes + 1, tree.stop[nodes], start)


def _with_annotations(stream: Stream, tree: Tree, begins: Indices) -> Stream:
    """A member's annotations become a member of their own before it, so adding some leaves its tokens as they were."""
    nodes = np.flatnonzero(IS_TOKEN[tree.kind])
    kind, spelling, start, stop = _columns(tree, nodes)
    owner = np.searchsorted(begins, start, "right") - 1
    owners, sizes = np.unique(owner, return_counts=True)
    tokens, words = stream.tokens, stream.words
    places = offsets(tokens.member_size)[owner]
    # It takes the words up to the last annotation that stands before the member's own code.
    code = np.append(tokens.start, stop.max(initial=0))[places]
    leading = np.zeros(len(tokens.member_size), np.intp)
    np.maximum.at(leading, owner, np.searchsorted(words.start, stop) * (stop <= code))
    taken = (leading - offsets(words.member_size)[:-1]).clip(0, words.member_size)
    opens_statement = changes(np.searchsorted(tree.outermost(tree.nodes(NodeKind.ANNOTATION)), nodes, "right"))
    return Stream(
        kind=np.insert(stream.kind, places, kind),
        opens_statement=np.insert(stream.opens_statement, places, opens_statement | changes(owner)),
        tokens=Symbols(
            np.insert(tokens.spelling, places, short(spelling)),
            np.insert(tokens.start, places, start),
            np.insert(tokens.stop, places, stop),
            np.insert(tokens.member_size, owners, sizes),
        ),
        words=Symbols(
            words.spelling, words.start, words.stop, np.insert(words.member_size - taken, owners, taken[owners])
        ),
        member_name=np.insert(stream.member_name, owners, 0),
        member_traits=np.insert(stream.member_traits, owners, Trait.LOADED),
        member_file=np.insert(stream.member_file, owners, stream.member_file[owners]),
    )
