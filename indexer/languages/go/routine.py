"""The Go that libraries dictate and everyone borrows."""

from indexer.languages.grammar import Routine

ROUTINE = Routine(
    entry_points="main",
    generated_methods="Len Swap",
    input_calls="Scan Scanf Scanln Fscan Fscanf Text ReadString ReadLine ReadByte NewScanner NewReader",
    text_calls="Atoi ParseInt ParseFloat Split Fields TrimSpace TrimRight Buffer Bytes panic make append len string",
    stock_comments=(
        "TIP p To run your code right click the code and select b Run b p",
        "TODO implement me",
        "TODO Add test cases",
    ),
)
