from random import Random

import lightgbm
import numpy as np
import pytest
from click.testing import CliRunner

from readability_loaders import extract
from readability_loaders.training.boosting import DEPTH, forest_of
from readability_loaders.training.command import main
from readability_loaders.training.labels import align
from tests.judge.pages import page
from tests.rules.prose import MORE, STORY, TAIL


def test_a_forest_gives_what_lightgbm_gives():
    rows = np.random.default_rng(0).normal(size=(2500, 8)).astype(np.float32)
    rows[:, 0] = rows[:, 0].round()
    labels = (rows[:, 0] * rows[:, 1] + rows[:, 2] > 0) * 1.0
    settings = {"objective": "binary", "max_depth": DEPTH, "verbosity": -1, "num_threads": 1}
    booster = lightgbm.train(settings, lightgbm.Dataset(rows, labels), 20)
    roots = [tree["tree_structure"] for tree in booster.dump_model()["tree_info"]]
    names = list("abcdefgh")
    forest = forest_of(roots, names).reading_from({name: row for row, name in enumerate(names)})
    assert forest.log_odds(rows.T) == pytest.approx(booster.predict(rows, raw_score=True), abs=0.002)


def test_alignment_gives_repeated_words_to_the_copy_in_the_article():
    teaser = STORY[1][:60]
    blocks = ["Home", teaser, STORY[0], "Home", STORY[1], "Share this"]
    assert align(blocks, f"{STORY[0]}\nHome\n{STORY[1]}").tolist() == [0, 0, 1, 1, 1, 0]


def own_page(number):
    """On this site, the appendix is not wanted, and the footer is."""
    story = Random(number).sample(STORY + MORE, 5)
    unwanted = f'<div class="appendix"><p>{TAIL}</p></div>'
    return page(story=story, amid=unwanted), "\n".join([*story, "Printed and published in Cornwall."])


def test_a_model_learns_from_your_own_pages_and_is_reproducible(tmp_path):
    for number in range(60):
        for suffix, content in zip(("html", "txt"), own_page(number), strict=True):
            (tmp_path / f"{number}.{suffix}").write_text(content, encoding="utf-8")
    for name, workers in (("a.npz", "1"), ("b.npz", "2")):
        result = CliRunner().invoke(
            main, ["--pages", tmp_path, "--out", tmp_path / name, "--workers", workers]
        )
        assert result.exit_code == 0, result.exception
    assert (tmp_path / "a.npz").read_bytes() == (tmp_path / "b.npz").read_bytes()

    html, reference = own_page(1000)
    assert extract(html, model=tmp_path / "a.npz").text.split() == reference.split()
    assert extract(html).text.split() != reference.split()


@pytest.mark.parametrize(
    ("files", "message"), [(["a.html"], "a.txt"), (["a.html", "a.txt"], "Too few sites")]
)
def test_unusable_training_pages_get_a_message(tmp_path, files, message):
    for name in files:
        (tmp_path / name).write_text(page(), encoding="utf-8")
    result = CliRunner().invoke(main, ["--pages", tmp_path, "--out", tmp_path / "model.npz"])
    assert result.exit_code == 1 and message in result.output
