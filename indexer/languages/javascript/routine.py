"""The JavaScript that project generators write and libraries dictate."""

from indexer.languages.grammar import Routine

ROUTINE = Routine(
    generated_methods="reportWebVitals registerValidSW checkValidServiceWorker normalizePort",
    input_calls="readFileSync createInterface question prompt readline readLine",
    text_calls="split trim map toString parseInt parseFloat Number BigInt String Promise require close",
    stock_comments=(
        "If you want to start measuring performance in your app pass a function",
        "to log results for example reportWebVitals console log",
        "or send to an analytics endpoint Learn more https bit ly CRA vitals",
        "jest dom adds custom jest matchers for asserting on DOM nodes",
        "allows you to do things like expect element toHaveTextContent react i",
        "learn more https github com testing library jest dom",
        "Click nbfs nbhost SystemFileSystem Templates Licenses license default txt to change this license",
        "eslint disable next line react hooks exhaustive deps",
    ),
)
