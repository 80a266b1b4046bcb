import dataclasses
import json
import pickle
import subprocess
import sys
from pathlib import Path

import pytest

from readability_loaders import Options, ReadabilityError, SiteProfile, extract


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"sibling": "drop"}, "Did you mean 'siblings'"),
        ({"siblings": "dorp"}, "'auto', 'flag', 'drop', 'keep'"),
        ({"engine": None}, "'learned', 'readability'"),
        ({"links": "yes"}, "True or False"),
        ({"max_bytes": 0}, "above 0"),
        ({"max_elements": True}, "whole number"),
        ({"keep_threshold": 1.5}, "between 0 and 1"),
        ({"keep_threshold": float("nan")}, "between 0 and 1"),
        ({"drop_selectors": ["p >"]}, "not a usable CSS selector"),
        ({"keep_selectors": ["svg|a"]}, "not a usable CSS selector"),
        ({"content_selector": ["main"]}, "takes text"),
        ({"drop_patterns": ["("]}, "not a regular expression"),
        ({"drop_patterns": [""]}, "not empty"),
        ({"model": "no-such-model.npz"}, "path of a trained model"),
        ({"site_profile": 3}, "SiteProfile"),
    ],
)
def test_a_wrong_name_or_value_fails_at_construction(options, message):
    with pytest.raises(ReadabilityError, match=message):
        Options(**options)
    with pytest.raises(ValueError, match=message):
        extract("<p>Text.</p>", **options)


def test_one_string_is_one_selector_and_not_its_letters():
    assert Options(drop_selectors=".promo") == Options(drop_selectors=[".promo"])


def test_options_are_frozen_and_survive_pickle_and_json():
    options = Options(siblings="flag", drop_patterns=["^Advert"], sibling_min_length=60)
    with pytest.raises(dataclasses.FrozenInstanceError):
        options.siblings = "keep"
    assert options.to_dict() == {"siblings": "flag", "drop_patterns": ["^Advert"], "sibling_min_length": 60}
    assert {pickle.loads(pickle.dumps(options)), Options(**json.loads(json.dumps(options.to_dict())))} == {
        options
    }


@pytest.mark.slow
def test_extraction_loads_nothing_that_it_does_not_use():
    code = "import sys, readability_loaders as r; r.extract('<p>Hello.</p>').markdown; print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    ).stdout.split()
    unused = "bs4 click httpx langchain_core lightgbm llama_index ray sentencex tiktoken warcio".split()
    assert "lxml" in loaded and set(unused).isdisjoint(loaded)


def test_options_and_a_site_profile_pickled_by_release_0_2_0_still_load():
    options = pickle.loads(Path(__file__).with_name("options-0.2.0.pickle").read_bytes())
    profile = SiteProfile.from_dict(options.site_profile.to_dict())
    assert (profile.pages, len(profile.blocks)) == (5, 1)
    assert options == Options(
        links=True, keep_threshold=0.3, drop_selectors=[".ad"], char_threshold=300, site_profile=profile
    )
