from readability_loaders.learned.boxes import Boxes
from readability_loaders.page import flatten
from readability_loaders.parse import parse


def test_an_inline_box_spans_its_own_blocks_and_the_text_between_them():
    page = flatten(parse("<div><span>before<p>one</p>between<p>two</p></span></div><p>after</p>"))
    boxes = Boxes.of(page)
    spans = [
        (page.outline.tags[top], list(page.texts[start:stop]))
        for top, start, stop in zip(boxes.tops, boxes.starts, boxes.stops, strict=True)
    ]
    assert spans[2:] == [
        ("span", ["one", "between", "two"]),
        ("p", ["one"]),
        ("p", ["two"]),
        ("p", ["after"]),
    ]
