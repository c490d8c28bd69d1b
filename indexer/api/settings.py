"""From the verbs' options to what intake and the pipeline take."""

from indexer.api.options import FileOptions, SearchOptions, listed
from indexer.intake.found import IntakeOptions
from indexer.pipeline.settings import Settings, model_for


def intake_options(options: FileOptions, layout: str | None = None, history: bool = False) -> IntakeOptions:
    return IntakeOptions(
        layout,
        tuple(listed(options["exclude"])),
        options["prose"],
        include=tuple(listed(options["include"])),
        language=tuple(listed(options["language"])),
        history=history,
    )


def search_settings(options: SearchOptions) -> Settings:
    return Settings(model_for(options["method"], options["model"]), options["all_pairs"])
