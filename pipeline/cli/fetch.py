"""`askschema fetch`: download what a build may need, so that it can run with no network."""

from typing import TYPE_CHECKING, Annotated

import typer

from annotations.settings import Level
from pipeline.cli.installation import require_build_extra
from pipeline.cli.options import Outputs
from pipeline.training.settings import TrainingSettings

if TYPE_CHECKING:
    from pipeline.domain.settings import Settings


def fetch(
    domain: Annotated[str, typer.Argument(help="Fetch what this domain's settings call for.")] = "demo",
    outputs: Outputs = None,
) -> None:
    """Download every model that a build may use: about 1.1 GB with the default settings."""
    require_build_extra()
    from annotations.heuristics.spacy_model import english_model
    from annotations.pretrained import model_folder
    from pipeline.domain.domain import load_domain

    spec = load_domain(domain, outputs)
    for setting, model in _models(spec.settings).items():
        print(f"{setting}\t{model_folder(spec.model(model), setting)}")
    own = spec.settings.mining.spacy_model
    print(f"mining.spacy_model\t{english_model(own and spec.model(own)).path}")


def _models(settings: "Settings") -> dict[str, str]:
    """Those on Hugging Face, by the setting that names each."""
    mining, mines = settings.mining, settings.wording is not Level.HEURISTIC
    models = {
        "models.encoder": settings.models.encoder or TrainingSettings.encoder,
        "models.embedding": settings.models.embedding,
        "mining.masked_model": mines and (mining.bert or mining.gpt2) and mining.masked_model,
        "mining.causal_model": mines and mining.gpt2 and mining.causal_model,
        "mining.paraphrase_model": mines and mining.paraphrase and mining.paraphrase_model,
    }
    return {setting: model for setting, model in models.items() if model}
