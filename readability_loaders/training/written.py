"""The model-written pitches, and paragraphs that are not pitches, that training adds to real pages."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from readability_loaders.training.corpora import fold_of

_TEXTS = Path(__file__).with_name("texts")


@dataclass(frozen=True)
class Written:
    language: str
    text: str
    is_pitch: bool

    @property
    def fold(self) -> int:
        """It is put only on pages of this fold, so that it is new to the lexicon that scores it there."""
        return fold_of(self.text)

    def filled(self, site: str, topic: str) -> str:
        return self.text.replace("{site}", site).replace("{topic}", topic)


@cache
def read_written() -> list[Written]:
    return [
        Written(language, text, name == "pitches.tsv")
        for name in ("pitches.tsv", "prose.tsv")
        for line in (_TEXTS / name).read_text(encoding="utf-8").splitlines()
        for language, _, text in [line.split("\t")]
    ]
