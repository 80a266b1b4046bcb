import numpy as np
import pytest

from readability_loaders import ReadabilityError, extract
from readability_loaders.extraction.metadata import read_metadata
from readability_loaders.extraction.model.evidence import Evidence
from readability_loaders.extraction.model.hashed_words import Characters, name_words, prose_words
from readability_loaders.extraction.model.model_file import SHIPPED, model_at
from readability_loaders.extraction.model.models import role_candidates
from readability_loaders.extraction.page import flatten
from readability_loaders.extraction.parse import parse
from tests.extraction.judge.pages import page


def split(text, words_of):
    words = words_of(Characters.of([text]))
    return [text[start : start + size] for start, size in zip(words.starts, words.sizes, strict=True)]


def test_words_are_found_in_any_script():
    assert split("Größe, мир 42 नमस्ते 修伞铺 🙂", prose_words) == "Größe мир 42 नमस्ते 修伞 伞铺 铺".split()
    assert split("postBody_v2 NAV-item", name_words) == ["post", "Body", "v", "NAV", "item"]


def test_the_shipped_model_is_small():
    assert SHIPPED.stat().st_size < 2_000_000


@pytest.mark.parametrize(
    "content", [b"", b"not a model", SHIPPED.read_bytes()[:5000]], ids=["empty", "text", "cut"]
)
def test_another_file_is_refused(tmp_path, content):
    (tmp_path / "model.npz").write_bytes(content)
    with pytest.raises(ReadabilityError, match="is not a model"):
        extract(page(), model=tmp_path / "model.npz")


def test_a_newer_format_says_to_upgrade(tmp_path):
    np.savez(tmp_path / "model.npz", format_version=4)
    with pytest.raises(ReadabilityError, match=r"format 4.*Upgrade"):
        extract(page(), model=tmp_path / "model.npz")


def test_a_pickle_in_a_model_is_never_loaded(tmp_path):
    np.savez(tmp_path / "model.npz", format_version=np.array(1, dtype=object))
    with pytest.raises(ReadabilityError, match="is not a model"):
        extract(page(), model=tmp_path / "model.npz")


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(ReadabilityError, match=r"Cannot read the model .*gone\.npz"):
        model_at(tmp_path / "gone.npz")


@pytest.mark.parametrize(
    ("probabilities", "judged"),
    [
        ({0: 0.03, 10: 0.6, 12: 0.6, 29: 0.4}, [0, *range(4, 11), *range(12, 19), 29]),
        ({1: 0.6}, [*range(8)]),
        ({3: 0.4}, [3]),
    ],
)
def test_roles_are_judged_in_and_near_the_content_but_not_for_code(probabilities, judged):
    flat = flatten(parse("<p>Line</p>" * 11 + "<pre>code</pre>" + "<p>Line</p>" * 18))
    first_stage = np.array([probabilities.get(block, 0.01) for block in range(30)])
    assert role_candidates(Evidence.of(flat, read_metadata(flat, None)), first_stage).tolist() == judged
