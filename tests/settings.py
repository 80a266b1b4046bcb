"""The default of every setting, from the records that hold them."""

from dataclasses import MISSING, fields

from readability_loaders import Options
from readability_loaders.documents import OutputShape
from readability_loaders.loading.job import RUN_DEFAULTS
from readability_loaders.sources.settings import SourceSettings

DEFAULTS = RUN_DEFAULTS | {
    field.name: field.default_factory() if field.default is MISSING else field.default
    for record in (Options, OutputShape, SourceSettings)
    for field in fields(record)
}
