"""The lighter analysis, of languages that have a Pygments lexer and no grammar."""
