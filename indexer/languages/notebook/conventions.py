"""Notebooks lie on disk among Python's files, whose conventions hold for them too."""

from indexer.languages.conventions import Conventions
from indexer.languages.notebook.cells import cells_in, code_in, is_notebook, script_of

CONVENTIONS = Conventions(
    resembles=lambda text: (
        is_notebook(text) or (text.lstrip().startswith("{") and '"cell_type"' in text and '"nbformat"' in text)
    ),
    code_of=script_of,
    embedded=code_in,
    passes_for=is_notebook,
    cells=cells_in,
    tool_folders=frozenset({".ipynb_checkpoints", ".virtual_documents"}),
)
