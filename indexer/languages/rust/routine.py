"""The Rust that tools write, libraries dictate and everyone borrows."""

from indexer.languages.grammar import Routine

ROUTINE = Routine(
    entry_points="main",
    generated_methods="eq partial_cmp hash clone it_works",
    input_calls="stdin read_line read_to_string",
    text_calls="new lock lines bytes trim trim_end parse unwrap expect ok split split_whitespace split_ascii_whitespace"
    " map collect next to_string to_owned skip_while take_while is_whitespace by_ref stdout flush",
)
