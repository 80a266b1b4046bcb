import copy
import json
import pickle
from pathlib import Path

import pytest
from llama_index.core import Document
from llama_index.core.ingestion.pipeline import get_transformation_hash

from readability_loaders import ReadabilityError
from readability_loaders.llamaindex import ReadabilityNodeParser, ReadabilityReader, ReadabilityTransform
from tests.documents.pages import page, words, write

COMPONENTS = [
    ReadabilityReader(drop_selectors="h2", on_error="skip", siblings="flag", timeout=5, shown_keys="title"),
    ReadabilityTransform(mode="blocks", format="text"),
    ReadabilityNodeParser(64, overlap=8, tokenizer="o200k_base", context=True, include_prev_next_rel=False),
]
# Add a file for a new format; never edit this one, which stands for what people have saved.
STORED = json.loads(Path(__file__).with_name("components-v1.json").read_text())


def output(component, path):
    if isinstance(component, ReadabilityReader):
        return component.load_data(path)
    return component([Document(id_="page", text=page())])


@pytest.mark.slow
@pytest.mark.parametrize(("component", "stored"), list(zip(COMPONENTS, STORED, strict=True)))
def test_copies_behave_like_the_original(component, stored, tmp_path):
    kind, path = type(component), write(tmp_path)
    assert {**json.loads(component.to_json()), "release": stored["release"]} == stored
    for other in (
        kind.from_dict(stored),
        kind.from_dict(component.to_dict()),
        kind.from_json(component.to_json()),
        pickle.loads(pickle.dumps(component)),
        copy.deepcopy(component),
    ):
        assert other.to_dict() == component.to_dict()
        assert output(other, path) == output(component, path) != []


def test_a_later_format_is_refused():
    with pytest.raises(ReadabilityError, match="upgrade"):
        ReadabilityReader.from_dict({**STORED[0], "format_version": 2})


@pytest.mark.parametrize(
    "secret",
    [
        {"headers": {"Authorization": "Bearer hunter2"}},
        {"header_template": {"Cookie": "hunter2"}},
        {"proxies": {"https": "http://ada:hunter2@proxy.example.com"}},
        {"requests_kwargs": {"auth": ("ada", "hunter2")}},
        {"web_paths": ["https://ada:hunter2@example.com/"]},
    ],
)
def test_secrets_are_not_saved_or_shown_but_reach_a_worker(secret):
    reader = ReadabilityReader(**secret)
    assert "hunter2" not in f"{reader.to_json()} {reader.model_dump_json()} {reader!r} {reader}"
    assert pickle.loads(pickle.dumps(reader)).settings == secret


def test_the_cache_key_follows_every_setting():
    def key(**options):
        return get_transformation_hash([], ReadabilityNodeParser(**options))

    variants = [
        {},
        {"max_tokens": 64},
        {"siblings": "flag"},
        {"shown_keys": ["title"]},
        {"tokenizer": lambda text: len(text)},
        {"tokenizer": lambda text: len(text) // 4},
    ]
    assert len({key(**options) for options in variants}) == len(variants)
    assert key(overlap=1, links=True) == key(links=True, overlap=1)


def test_a_callable_is_never_silently_replaced_by_the_default():
    saved = ReadabilityNodeParser(tokenizer=words).to_dict()
    with pytest.raises(ReadabilityError, match="pass tokenizer="):
        ReadabilityNodeParser.from_dict(saved)
    assert ReadabilityNodeParser.from_dict(saved, tokenizer=words).to_dict() == saved
    with pytest.raises((pickle.PicklingError, AttributeError), match="lambda"):
        pickle.dumps(ReadabilityNodeParser(tokenizer=lambda text: len(text)))


@pytest.mark.parametrize("make", [ReadabilityReader, ReadabilityTransform, ReadabilityNodeParser])
@pytest.mark.parametrize("wrong", [{"sibling": "flag"}, {"shown_keys": ["link"]}, {"mode": "pages"}])
def test_a_wrong_option_fails_at_construction(make, wrong):
    with pytest.raises(ReadabilityError, match=next(iter(wrong))):
        make(**wrong)
