"""A digest of the release, models and settings that decide records. When it changes, pages are read again."""

import hashlib
from functools import partial
from pathlib import Path

from readability_loaders import __version__
from readability_loaders.chunking.tokens import PROBES
from readability_loaders.extraction import model as learned
from readability_loaders.loading import Job
from readability_loaders.loading.description import digest_of


def settings_fingerprint(job: Job, presentation: object) -> str:
    """`presentation` stands for the adapter's own settings.

    Settings at their defaults are left out, so that adding a new setting changes no fingerprint.
    """
    settings = {each.name: value for each, value in job.changed_settings() if each.changes_output}
    models = sorted(Path(learned.__file__).parent.glob("*.npz"))
    if job.options.model:
        models.append(Path(job.options.model))
    settings.update(
        release=__version__,
        model=[hashlib.sha256(path.read_bytes()).hexdigest() for path in models],
        site_profile=job.options.site_profile and job.options.site_profile.to_dict(),
        parse_only=job.converter.strainer and vars(job.converter.strainer),
        language=job.source_settings.headers.get("accept-language"),
        presentation=presentation,
    )
    if callable(job.shape.tokenizer):
        settings["tokenizer"] = list(map(job.shape.chunk_settings().count, PROBES))
    # A parser may be a whole library with caches, so only its name counts.
    settings["parsers"] = {kind: _name(parser) for kind, parser in job.source_settings.parsers.items()}
    return digest_of(settings)


def _name(function: object) -> object:
    if isinstance(function, partial):
        return _name(function.func), function.args, function.keywords
    return getattr(function, "__qualname__", type(function).__qualname__)
