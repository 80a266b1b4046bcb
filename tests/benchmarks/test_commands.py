import gzip
import json
from importlib.util import find_spec
from types import SimpleNamespace

import pytest
from lxml import etree

import readability_loaders
from benchmarks import extractors, floor, invariants, speed
from benchmarks.__main__ import main
from readability_loaders import ReadabilityError
from readability_loaders.training.corpora import Sample, fold_of, read_pairs, site_of

TEXT = "The harbour wall was raised by a metre last winter, and the spring tides stayed out of the town. " * 8
PAGE = f"<html><title>Tides</title><body><nav><a href='/'>Home</a></nav><article><p>{TEXT}</p></article>"
URL = "https://news.example.com/tides"
ARTICLES = "article-extraction-benchmark"
EARLIER_LOADER = """
class ReadabilityLoader:
    def __init__(self, file, mode):
        self.load = file.with_suffix(".html.loaded").touch
"""


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(gzip.compress(text.encode()) if path.suffix == ".gz" else text.encode())


@pytest.fixture
def corpus(tmp_path):
    write(tmp_path / ARTICLES / "html/a.html", PAGE)
    write(tmp_path / ARTICLES / "ground-truth.json", json.dumps({"a": {"url": URL, "articleBody": TEXT}}))
    truth = {"title": "Tides", "author": None, "publish_date": None, "main_content": TEXT}
    record = {
        "url": URL,
        "_internal": {"page_type": {"primary": "article"}},
        "ground_truth": {**truth, "with": ["harbour wall"], "without": ["Home"]},
    }
    write(tmp_path / "wcxb/dev/html/1.html.gz", PAGE)
    write(tmp_path / "wcxb/dev/ground-truth/1.json.gz", json.dumps(record))
    return tmp_path


@pytest.fixture
def run(corpus, capsys):
    def run(arguments):
        main([str(corpus), "--out", str(corpus / "out"), *arguments.split()])
        return " ".join(capsys.readouterr().out.split())

    return run


def test_scoring_reads_what_extraction_left(run):
    assert run("--option engine=readability --step extract") == ""
    report = run("--option engine=readability --step score")
    assert f"{ARTICLES} ours pages 1 F1 1.000" in report
    assert "leaked 0.000 F1, article 1.000" in report


def test_the_shipped_model_gets_no_content_score_on_its_training_pages(run):
    report = run("--option engine=learned --sets wcxb --worst 5")
    assert "F1" not in report
    assert "Worst" not in report
    assert "title right 1.000" in report
    assert "need --folds" in report


def test_a_training_page_goes_to_the_model_of_its_own_fold(tmp_path, monkeypatch):
    def name_the_model(html, url, engine, model="shipped"):
        return SimpleNamespace(text=model, title=None, byline=None, authors=(), published=None)

    monkeypatch.setattr(readability_loaders, "extract", name_the_model)
    samples = [Sample(name, "1", URL, b"", "example.com") for name in ("wcxb", ARTICLES)]
    outputs = list(extractors.ours({"engine": "learned"}, tmp_path)(samples))
    assert [output.text for output in outputs] == [
        str(tmp_path / f"fold-{fold_of('example.com')}.npz"),
        "shipped",
    ]
    assert not any(output.trained_on for output in outputs)


def test_the_floor_fails_when_a_score_falls(corpus):
    assert floor.holds(corpus, [floor.Floor(ARTICLES, {}, {"F1": 0.9})])
    assert not floor.holds(corpus, [floor.Floor(ARTICLES, {"drop_selectors": ["p"]}, {"F1": 0.9})])
    assert not floor.holds(corpus, [floor.Floor(ARTICLES, {}, {}, most={"F1": 0.9})])
    assert not floor.holds(corpus, [floor.Floor(ARTICLES, {"max_bytes": 10}, {})])


@pytest.mark.parametrize(
    ("text", "is_held"),
    [("one two four", True), ("one four", True), ("four one", False), ("one tw", False), ("five", False)],
)
def test_an_element_holds_whole_text_nodes_in_order(text, is_held):
    element = etree.fromstring("<p>one <b>t\x99wo</b><i>three</i>\n four</p>")
    assert invariants.holds(element, text) is is_held


def test_only_a_formula_may_be_rewritten():
    element = etree.fromstring("<p>Take <math><mfrac><mi>a</mi><mi>b</mi></mfrac></math> twice</p>")
    assert invariants.holds_around_formulas(element, r"Take \frac{a}{b} twice")
    assert not invariants.holds_around_formulas(element, r"Take \frac{a}{b} thrice")
    assert not invariants.holds_around_formulas(etree.fromstring("<p>Take twice</p>"), "Take 2 twice")


def test_a_script_holds_the_text_of_its_strings():
    script = etree.Element("script")
    script.text = json.dumps({"articleBody": "<p>Café &amp; <b>bar</b></p>"})
    assert invariants.script_holds(script, "Café & bar")
    assert not invariants.script_holds(script, "Tea room")


def test_a_wrong_xpath_breaks_the_invariant(monkeypatch):
    sample = Sample("wcxb", "1", URL, PAGE.encode(), "example.com")
    assert not list(invariants.faults_of(sample, "readability"))
    monkeypatch.setattr(readability_loaders.Block, "xpath", "/html/head")
    assert len(list(invariants.faults_of(sample, "readability"))) == 2


@pytest.mark.parametrize(
    ("url", "site"),
    [
        ("https://WWW.Example.com:8080/a", "example.com"),
        ("https://news.example.co.uk/", "example.co.uk"),
        ("https://web.archive.org/web/20130307194448id_/http://blog.example.de/a", "example.de"),
        ("https://web.archive.org/web/2020/example.de/a", "example.de"),
    ],
)
def test_a_site_is_the_registrable_domain(url, site):
    assert site_of(url) == site


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_pairs_are_read_as_people_save_them(tmp_path, encoding):
    write(tmp_path / "blog/v1.2.html.gz", PAGE)
    (tmp_path / "blog/v1.2.txt").write_text("Café", encoding=encoding)
    [pair] = read_pairs(tmp_path)
    assert (pair.id, pair.site, pair.html, pair.reference) == ("blog/v1.2", "blog", PAGE.encode(), "Café")


def test_a_bad_pair_is_named(tmp_path):
    write(tmp_path / "a.html", PAGE)
    with pytest.raises(ReadabilityError, match=r"a\.txt"):
        list(read_pairs(tmp_path))
    (tmp_path / "a.txt").write_text("Café noir", encoding="cp1252")
    with pytest.raises(ReadabilityError, match="not UTF-8"):
        list(read_pairs(tmp_path))


@pytest.mark.slow
def test_speed_times_an_earlier_release_from_its_own_checkout(corpus, tmp_path):
    package = tmp_path / "earlier/readability_loaders"
    write(package / "__init__.py", "extract = None")
    write(package / "langchain.py", EARLIER_LOADER)
    pages = list(speed.saved_pages(corpus, 1, tmp_path))
    field = speed.contestants(package.parent, with_peers=False)
    del field["ours"]  # LangChain takes seconds to import
    seconds = speed.time_task("chunks", field, [*pages, (str(tmp_path / "missing/2.html"), None)])
    assert {name: len(times) for name, times in seconds.items()} == {"earlier release": 1}
    assert (tmp_path / "1.html.loaded").exists()


def test_every_stage_of_the_speed_benchmark_is_a_part_of_the_package():
    assert all(find_spec(f"readability_loaders.{name}") for name in speed._STAGES)
