"""A digest of the release, models and settings that decide records. When it changes, pages are read again."""

import hashlib
import re
from collections.abc import Mapping
from functools import partial
from pathlib import Path

from readability_loaders import __version__
from readability_loaders.chunking.tokens import PROBES
from readability_loaders.extraction import model as learned
from readability_loaders.loading import Job

_MEMORY_ADDRESS = re.compile(r" at 0x[0-9a-fA-F]+")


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
    return hashlib.sha256(_described(settings).encode()).hexdigest()


def _described(value: object) -> str:
    """The same in every process. A function is known by its name."""
    if isinstance(value, Mapping):
        return ascii(sorted((str(name), _described(item)) for name, item in value.items()))
    if isinstance(value, partial):
        return _described(value.func) + _described(value.args) + _described(value.keywords)
    if callable(value):
        return str(getattr(value, "__qualname__", type(value).__qualname__))
    return _MEMORY_ADDRESS.sub("", ascii(value))
