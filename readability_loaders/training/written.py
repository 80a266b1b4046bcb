"""Model-written promos, notices and ordinary paragraphs, for the languages that the corpora lack."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from readability_loaders.roles import CONTENT, ROLES
from readability_loaders.training.corpora import fold_of

_TEXTS = Path(__file__).with_name("texts")


@dataclass(frozen=True)
class Written:
    language: str
    text: str
    role: int

    @property
    def fold(self) -> int:
        """The text is inserted only into this fold's pages, so the lexicon that scores them never saw it."""
        return fold_of(self.text)

    def filled(self, site: str, topic: str) -> str:
        return self.text.replace("{site}", site).replace("{topic}", topic)


@cache
def read_written() -> list[Written]:
    return [
        Written(language, text, ROLES.index(kind) if name == "promos.tsv" else CONTENT)
        for name in ("promos.tsv", "prose.tsv")
        for line in (_TEXTS / name).read_text(encoding="utf-8").splitlines()
        for language, kind, text in [line.split("\t")]
    ]
