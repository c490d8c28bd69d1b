"""The folders of its projects are stated with JavaScript's."""

from indexer.languages.conventions import Conventions
from indexer.languages.javascript.conventions import CONVENTIONS as JAVASCRIPT

CONVENTIONS = Conventions(why_left_out=JAVASCRIPT.why_left_out)
