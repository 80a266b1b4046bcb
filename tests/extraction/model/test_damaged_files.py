"""A damaged model file is refused with a message, or it still works. It never crashes the process."""

from pathlib import Path
from random import Random

import numpy as np
import pytest

from readability_loaders import ReadabilityError, extract
from readability_loaders.extraction.model.model_file import SHIPPED, model_at
from tests.extraction.judge.pages import page

FILES = [Path(__file__).with_name("model-v1.npz"), SHIPPED]


def with_one_value(array, value):
    changed = array.copy()
    changed.reshape(-1)[-1:] = np.array(value).astype(array.dtype)
    return changed


DAMAGES = {
    "empty": lambda array: np.atleast_1d(array)[:0],
    "short": lambda array: np.atleast_1d(array)[:-1],
    "narrow": lambda array: np.atleast_1d(array)[..., :1],
    "flat": np.ravel,
    "nested": lambda array: array[None],
    "turned": np.transpose,
    "a number": lambda array: np.array(3),
    "text": lambda array: np.array(["a.b"]),
    "floats": lambda array: np.full(array.shape, np.nan, dtype=np.float32),
    "zeros": np.zeros_like,
    "a large index": lambda array: with_one_value(array, 30_000),
    "a negative index": lambda array: with_one_value(array, -1),
}


def saved(folder, arrays):
    np.savez(folder / "damaged.npz", **arrays)
    return folder / "damaged.npz"


def is_refused(path):
    try:
        return not extract(page(), model=path).blocks
    except ReadabilityError as error:
        assert "model" in str(error)
        return True
    finally:
        path.unlink()


@pytest.mark.slow
@pytest.mark.parametrize("damage", DAMAGES)
@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_any_array_may_be_damaged(tmp_path_factory, path, damage):
    arrays = dict(np.load(path))
    names = Random(damage).sample([name for name in arrays if not name.startswith("weights.")], 12)
    refusals = [
        is_refused(saved(tmp_path_factory.mktemp("model"), arrays | {name: DAMAGES[damage](arrays[name])}))
        for name in names
    ]
    assert any(refusals) or damage == "zeros"


@pytest.mark.slow
def test_any_byte_may_be_damaged(tmp_path):
    random, whole = Random(0), SHIPPED.read_bytes()
    for number in range(20):
        place = random.randrange(len(whole))
        (tmp_path / f"{number}.npz").write_bytes(whole[:place] + whole[place + 1 :])
        assert is_refused(tmp_path / f"{number}.npz")


def test_trees_with_one_leaf_are_refused(tmp_path):
    arrays = dict(np.load(SHIPPED))
    arrays["content.first_stage.leaves"] = arrays["content.first_stage.leaves"][:, :1]
    arrays["content.first_stage.tests"] = arrays["content.first_stage.tests"][:0]
    with pytest.raises(ReadabilityError, match="damaged"):
        model_at(saved(tmp_path, arrays))


@pytest.mark.parametrize("weight", [np.nan, np.inf, [1.0, 2.0], "high"])
def test_a_weight_that_is_no_plain_number_is_refused(tmp_path, weight):
    with pytest.raises(ReadabilityError, match="damaged"):
        model_at(saved(tmp_path, dict(np.load(SHIPPED)) | {"weights.promo": np.array(weight)}))
