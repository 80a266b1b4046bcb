from readability_loaders.extraction.model.containers import Containers
from readability_loaders.extraction.page import flatten
from readability_loaders.extraction.parse import parse


def test_an_inline_container_spans_its_own_blocks_and_the_text_between_them():
    page = flatten(parse("<div><span>before<p>one</p>between<p>two</p></span></div><p>after</p>"))
    containers = Containers.of(page)
    spans = [
        (page.outline.tags[top], list(page.texts[start:stop]))
        for top, start, stop in zip(containers.tops, containers.starts, containers.stops, strict=True)
    ]
    assert spans[2:] == [
        ("span", ["one", "between", "two"]),
        ("p", ["one"]),
        ("p", ["two"]),
        ("p", ["after"]),
    ]
