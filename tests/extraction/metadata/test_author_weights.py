import json
from importlib.resources import files

import pytest

from readability_loaders.errors import ReadabilityError
from readability_loaders.extraction.metadata.authors.choice import WEIGHTS_FILE, dump_weights, load_weights
from readability_loaders.training.authors import main
from tests.extraction.metadata.pages import H1, PROSE, meta

FORMAT_1 = '{"format": 1, "weights": {"sign:label": 2.5}}'


def test_format_1_opens_and_another_is_refused():
    assert load_weights(FORMAT_1) == {"sign:label": 2.5}
    with pytest.raises(ReadabilityError, match="format 2, not 1"):
        load_weights(FORMAT_1.replace('"format": 1', '"format": 2'))


def test_the_shipped_file_is_as_training_writes_it():
    text = (
        files("readability_loaders.extraction.metadata.authors")
        .joinpath(WEIGHTS_FILE)
        .read_text(encoding="utf-8")
    )
    assert dump_weights(load_weights(text)) == text


def write_corpus(folder, label):
    """Pages on 20 sites, where a meta tag names Ada Pell and a link names Ben Ames."""
    html = f'{meta("author", "Ada Pell")}{H1}<p><a href="/author/b">Ben Ames</a></p>{PROSE}'
    for name in ("wcxb/dev/ground-truth", "wcxb/dev/html", "trafilatura/tests"):
        (folder / name).mkdir(parents=True)
    (folder / "trafilatura/tests/evaldata.json").write_text("{}")
    truth = {"with": [], "without": [], "title": "", "author": label, "publish_date": None}
    for site in range(20):
        record = {
            "url": f"https://site{site}.example/",
            "ground_truth": truth,
            "_internal": {"page_type": {"primary": "article"}},
        }
        (folder / f"wcxb/dev/ground-truth/{site}.json").write_text(json.dumps(record))
        (folder / f"wcxb/dev/html/{site}.html").write_text(html)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("label", "better", "worse"), [("Ada Pell", "meta", "link"), ("Ben Ames", "link", "meta")]
)
def test_training_follows_the_labels(tmp_path, capsys, label, better, worse):
    write_corpus(tmp_path, label)
    main([str(tmp_path), "--out", str(tmp_path / "weights.json")])
    weights = load_weights((tmp_path / "weights.json").read_text())
    assert weights[f"sign:{better}"] > weights[f"sign:{worse}"]
    assert capsys.readouterr().out == "wcxb: right 1.000 of 20\n"
