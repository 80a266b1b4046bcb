"""Headings follow their text. The scores are stated in the pages: see scored.py."""

from tests.extraction.judge.scored import doubtful, judged, kept, story


def test_a_heading_stays_with_the_text_under_it():
    verdicts = judged(story(after=f'<h2 data-p="0.2">Tides</h2>{doubtful(0.9)}'))
    assert verdicts["Tides"][:3] == (True, "with_section", "content")


def test_a_heading_that_the_model_is_sure_of_goes_though_text_follows():
    assert "Advertisement" not in kept(story(amid='<h2 data-p="0.01">Advertisement</h2>'))


def test_a_heading_goes_with_the_text_under_it_unless_the_model_is_sure_of_it():
    section = '<h2 data-p="{}">Elsewhere</h2><p>Beaches</p><h2 data-p="0.99">Next</h2>'
    assert judged(story(amid=section.format(0.55)), keep_threshold=0.5)["Elsewhere"][:2] == (
        False,
        "with_section",
    )
    assert "Elsewhere" in kept(story(amid=section.format(0.99)))


def test_headings_stay_where_they_are_all_that_a_page_has():
    listing = "".join(f'<h2 data-p="0.7">Part {n}</h2><p>Read on</p>' for n in range(3))
    assert kept(listing) == ["Part 0", "Part 1", "Part 2"]


def test_a_heading_right_over_the_next_is_kept_neither_by_it_nor_by_its_text():
    section = f'<h2 data-p="{{}}">Tides</h2><h2 data-p="0.7">Springs</h2>{doubtful(0.7)}'
    assert "Tides" not in kept(story(after=section.format(0.2)))
    assert judged(story(after=section.format(0.55)))["Tides"][:2] == (False, "with_section")


def test_a_heading_is_measured_against_the_pages_threshold():
    assert "Tides" in kept(story(after='<h2 data-p="0.4">Tides</h2>'), keep_threshold=0.1)


def test_a_heading_that_needs_no_help_keeps_its_reason():
    verdicts = judged(story(amid='<h2 data-p="0.9">Tides</h2>', after="<h2>Elsewhere</h2>"))
    assert (verdicts["Tides"].reason, verdicts["Elsewhere"].reason) == ("content", "boilerplate")
