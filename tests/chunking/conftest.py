import random

import pytest

_WORDS = (
    "the of and a in to river council water said report people year new city market after would could "
    "between measure harbour tide bridge winter engineers"
)


class Writer:
    """Seeded prose in which no two sentences are alike."""

    def __init__(self, seed=0):
        self._random = random.Random(seed)

    def sentence(self):
        return (
            " ".join(self._random.choices(_WORDS.split(), k=self._random.randint(8, 20))).capitalize() + "."
        )

    def paragraph(self, sentences=None):
        return " ".join(self.sentence() for _ in range(sentences or self._random.randint(1, 7)))

    def paragraphs(self, count):
        return [self.paragraph() for _ in range(count)]


@pytest.fixture
def write():
    return Writer()
