"""How a run searches and judges."""

from collections.abc import Iterable

from indexer.errors import InputError
from indexer.frozen import frozen
from indexer.languages.registry import CODE, PROSE
from indexer.retrieval.parameters import LanguageModel
from indexer.scoring.policy import CODE_POLICY, PROSE_POLICY, Policy


@frozen
class Settings:
    model: LanguageModel | None = None
    """None stands for the evidence method."""
    all_pairs: bool = False
    code_policy: Policy = CODE_POLICY
    prose_policy: Policy = PROSE_POLICY

    def policy_for(self, family: str) -> Policy:
        if family == PROSE.family:
            return self.prose_policy
        is_terse = any(language.is_terse for language in CODE if language.family == family)
        return self.code_policy.for_terse_code() if is_terse else self.code_policy


def model_for(method: str, model: LanguageModel | None) -> LanguageModel | None:
    """None stands for the evidence method, which has nothing to set."""
    if method == "lm":
        return model or LanguageModel()
    if method != "evidence":
        raise InputError(f"{method!r} is not a method. Use evidence or lm.")
    if model not in (None, LanguageModel()):
        raise InputError("λ, k, t and the term ranking belong to the language model. Add --method lm, or drop them.")
    return None


def options_shown(model: LanguageModel | None, **given: str | Iterable[object] | None) -> dict[str, str]:
    shown = {"method": "lm" if model else "evidence"}
    if model:
        shown |= {"λ": f"{model.document_weight}", "k": f"{model.terms_per_field}", "t": f"{model.drop}"}
        shown["term ranking"] = model.ranking
    texts = {
        name: value if isinstance(value, str) else ", ".join(map(str, value or ())) for name, value in given.items()
    }
    return shown | {name: text for name, text in texts.items() if text}
