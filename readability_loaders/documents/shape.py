"""The settings that say what a page is turned into: one Document, its blocks or its chunks."""

from dataclasses import dataclass
from typing import Literal

from readability_loaders.chunking import ChunkSettings
from readability_loaders.settings import setting

Mode = Literal["page", "blocks", "chunks"]


@dataclass(frozen=True, kw_only=True)
class OutputShape(ChunkSettings):
    """The unit and format of the output, with the settings of `chunk()`."""

    mode: Mode = setting("page", "A record for each page, block or chunk.")
    positions: bool = setting(False, "Add offsets, indexes and XPaths to the metadata.")

    def chunk_settings(self) -> ChunkSettings:
        return self
