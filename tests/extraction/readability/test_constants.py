from dataclasses import fields

import pytest

from readability_loaders.errors import OptionError
from readability_loaders.extraction.readability import RuleConstants

NAMES = [field.name for field in fields(RuleConstants)]


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("value", [-1, "1", None, True, float("nan"), float("inf")])
def test_a_bad_value_is_refused_by_name(name, value):
    with pytest.raises(OptionError, match=name):
        RuleConstants(**{name: value})


@pytest.mark.parametrize(
    "option", [{"char_threshold": 1.5}, {"sibling_max_link_density": 25}, {"paragraph_length_step": 0}]
)
def test_a_value_out_of_its_range_is_refused(option):
    with pytest.raises(OptionError, match=r"must be a .*number from"):
        RuleConstants(**option)
