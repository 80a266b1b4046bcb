"""The default of every setting."""

from readability_loaders.loading.job import SETTINGS

DEFAULTS = {name: each.default for name, each in SETTINGS.items()}
