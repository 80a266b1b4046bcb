"""The one place that decides the content, metadata and ids of all that the adapters and command line emit."""

from readability_loaders.documents.records import Preamble, Record, records_of
from readability_loaders.documents.shape import OutputShape

__all__ = ["OutputShape", "Preamble", "Record", "records_of"]
