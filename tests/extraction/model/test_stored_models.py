"""A stored model of each format gives what it gave when it was written, so its features keep their meaning.

Each `model-vN.json` has the verdicts that the release which wrote `model-vN.npz` gave for `stored-page.html`.
"""

import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from readability_loaders import ReadabilityError, extract
from readability_loaders.extraction.model.model_file import FORMAT_VERSION, model_at, save_model

HERE = Path(__file__).parent
CASES = ("embedded-social-posts", "cjk-short-paragraphs")
PAGES = [HERE / "stored-page.html", *(HERE.parent / "cases" / f"{name}.html" for name in CASES)]


def verdicts(model):
    return [
        [
            block.text[:30],
            block.verdict,
            block.reason.code,
            block.confidence,
            block.reason.details.get("pitch", 0),
        ]
        for path in PAGES
        for block in extract(path.read_bytes(), "https://example.com/blog/page", model=model).blocks
    ]


@pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))
def test_a_stored_model_scores_as_it_did(version):
    """Releases up to 0.2.0 misread some class names, which moves a few scores, and had another judge."""
    path = HERE / f"model-v{version}.npz"
    assert np.load(path)["format_version"] == version
    pairs = list(zip(verdicts(path), json.loads(path.with_suffix(".json").read_bytes()), strict=True))
    moves = [abs(now[3] - then[3]) for now, then in pairs]
    assert np.quantile(moves, 0.75) < 0.002 and max(moves) < 0.08
    assert [now[0] for now, then in pairs if then[1] == "keep" and now[1:3] == ["drop", "boilerplate"]] == []
    assert np.mean([now[1] == then[1] for now, then in pairs]) > 0.85


@pytest.mark.slow
def test_a_model_is_saved_as_it_was_read(tmp_path):
    model = model_at(HERE / "model-v3.npz")
    save_model(model, tmp_path / "copy.npz")
    assert verdicts(tmp_path / "copy.npz") == verdicts(HERE / "model-v3.npz")
    assert model_at(tmp_path / "copy.npz").weights == model.weights != {}


def test_the_judge_takes_its_weights_from_the_file(tmp_path):
    def kept(model):
        return sum(verdict == "keep" for _, verdict, *_ in verdicts(model))

    model = model_at(HERE / "model-v3.npz")
    save_model(replace(model, weights={**model.weights, "any_block": 5.0}), tmp_path / "lenient.npz")
    assert kept(tmp_path / "lenient.npz") > kept(HERE / "model-v3.npz")


@pytest.mark.slow
@pytest.mark.parametrize("name", ["later.own.0", "text.later.0", "text.own.99"])
def test_a_feature_from_a_later_release_says_to_upgrade(tmp_path, name):
    arrays = dict(np.load(HERE / "model-v2.npz"))
    arrays["content.first_stage.names"][0] = name
    np.savez(tmp_path / "later.npz", **arrays)
    with pytest.raises(ReadabilityError, match=r"needs the feature .*Upgrade"):
        extract(PAGES[0].read_bytes(), model=tmp_path / "later.npz")


def changed_model(folder, name, change):
    arrays = dict(np.load(HERE / "model-v2.npz"))
    np.savez(folder / "changed.npz", **arrays | {name: change(arrays[name])})
    return folder / "changed.npz"


def test_a_pickle_is_not_loaded_even_from_a_model_that_is_otherwise_whole(tmp_path):
    with pytest.raises(ReadabilityError, match="is not a model"):
        model_at(changed_model(tmp_path, "format_version", lambda version: version.astype(object)))


@pytest.mark.parametrize(
    ("name", "change"),
    [("tests", lambda tests: tests[:-1]), ("leaves", lambda leaves: np.hstack([leaves, leaves[:, :1]]))],
)
def test_trees_that_are_not_complete_are_refused(tmp_path, name, change):
    model = changed_model(tmp_path, f"content.first_stage.{name}", change)
    with pytest.raises(ReadabilityError, match="damaged"):
        extract(PAGES[0].read_bytes(), model=model)
