"""Python's vocabulary, and IPython's."""

from dataclasses import replace

from indexer.languages.python import vocabulary

_IPYTHON = "cell pip conda install inline timeit capture writefile load_ext autoreload bash display colab drive mount"

VOCABULARY = replace(vocabulary.VOCABULARY, identifiers=vocabulary.VOCABULARY.identifiers.union(_IPYTHON.split()))
