"""The one place that decides the content, metadata and id of whatever the adapters and the command line emit."""

from readability_loaders.documents.records import Record, records_of
from readability_loaders.documents.shape import Shape

__all__ = ["Record", "Shape", "records_of"]
