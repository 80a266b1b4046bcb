import json
from random import Random

import lightgbm
import numpy as np
import pytest
from click.testing import CliRunner

from readability_loaders import extract
from readability_loaders.extraction.model.model_file import model_at
from readability_loaders.training.block_labels import SHIPPED_LABELS
from readability_loaders.training.boosting import DEPTH, forest_of
from readability_loaders.training.command import main
from readability_loaders.training.corpora import read_text
from readability_loaders.training.labels import align
from tests.extraction.judge.pages import block_with, page
from tests.extraction.readability.prose import MORE, STORY, TAIL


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


@pytest.mark.slow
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


@pytest.mark.slow
@pytest.mark.parametrize(
    ("files", "message"), [(["a.html"], "a.txt"), (["a.html", "a.txt"], "Too few sites")]
)
def test_unusable_training_pages_get_a_message(tmp_path, files, message):
    for name in files:
        (tmp_path / name).write_text(page(), encoding="utf-8")
    result = CliRunner().invoke(main, ["--pages", tmp_path, "--out", tmp_path / "model.npz"])
    assert result.exit_code == 1 and message in result.output


NOTICE = "The harbour office is open on weekday mornings, and moorings are let by the season or by the night."


def labelled_pages(folder):
    """On this site, a line about moorings is the site's own offer."""
    rows = []
    for number in range(60):
        story = Random(number).sample(STORY + MORE, 4)
        (folder / f"{number}.html").write_text(page(story=story, amid=f"<p>{NOTICE}</p>"), encoding="utf-8")
        labels = ("content", "content", "offer", "content", "content")
        rows += [
            {"page": f"{number}.html", "xpath": f"/html/body/main/div/p[{place}]", "label": label}
            for place, label in enumerate(labels, 1)
        ]
    return "".join(json.dumps(row) + "\r\n" for row in rows)


def train(folder, blocks, encoding="utf-8"):
    (folder / "blocks.jsonl").write_text(blocks, encoding=encoding)
    arguments = ["--pages", folder, "--blocks", folder / "blocks.jsonl", "--out", folder / "model.npz"]
    return CliRunner().invoke(main, arguments)


@pytest.mark.slow
def test_the_role_model_learns_from_your_own_blocks_and_the_content_model_stays(tmp_path):
    result = train(tmp_path, labelled_pages(tmp_path), encoding="utf-8-sig")
    assert result.exit_code == 0, result.output
    html = page(amid=f"<p>{NOTICE}</p>")
    ours, shipped = extract(html, model=tmp_path / "model.npz"), extract(html)
    assert block_with(ours, NOTICE).role == "offer" and ours.text == "\n\n".join(STORY)
    assert NOTICE in shipped.text
    assert [block.confidence for block in ours.blocks] == [block.confidence for block in shipped.blocks]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("old", "new", "message"),
    [("offer", "promo", "line 3: expected JSON"), ("/html", "/nowhere", "whose page and xpath were found")],
)
def test_unusable_labels_get_a_message(tmp_path, old, new, message):
    result = train(tmp_path, labelled_pages(tmp_path).replace(old, new))
    assert result.exit_code == 1 and message in result.output


def test_the_shipped_labels_hold_no_text_and_no_page_of_a_set_that_is_only_measured():
    rows = [json.loads(line) for line in read_text(SHIPPED_LABELS).splitlines()]
    assert {key for row in rows for key in row} == {"corpus", "page", "xpath", "checksum", "label"}
    assert {row["corpus"] for row in rows} == {"wcxb", "trafilatura", "world", "manuals"}


@pytest.mark.slow
def test_with_folds_the_judges_weights_are_fitted(tmp_path):
    for number in range(60):
        for suffix, content in zip(("html", "txt"), own_page(number), strict=True):
            (tmp_path / f"{number}.{suffix}").write_text(content, encoding="utf-8")
    arguments = ["--pages", tmp_path, "--out", tmp_path / "model.npz", "--folds", tmp_path / "folds"]
    assert CliRunner().invoke(main, arguments).exit_code == 0
    models = [model_at(path) for path in (tmp_path / "model.npz", *(tmp_path / "folds").iterdir())]
    assert len(models) == 6 and all(model.weights.keys() == model_at(None).weights.keys() for model in models)
    assert models[0].weights != model_at(None).weights
    html, reference = own_page(1000)
    assert extract(html, model=tmp_path / "model.npz").text.split() == reference.split()
