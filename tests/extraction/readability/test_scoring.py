import pytest

from tests.extraction.readability.prose import MORE, STORY, document, linked, paragraphs
from tests.extraction.readability.running import Run

PLAIN = "a" * 50
"""Worth 2 points."""


def score_of(inside, tag="article", names="", **constants):
    return Run(f'<{tag} id="x" {names}>{inside}</{tag}>', char_threshold=0, **constants).score("x")


@pytest.mark.parametrize(
    ("text", "points"),
    [("a" * 24, 0), ("a" * 25, 2), ("a" * 99, 2), ("a" * 100, 3), ("a" * 900, 5), (PLAIN + ",b,c", 4)],
)
def test_a_paragraph_scores_for_length_and_commas(text, points):
    assert score_of(f"<p>{text}</p>") == points


@pytest.mark.parametrize("comma", ",\u060c\ufe50\ufe10\ufe11\u2e41\u2e34\u2e32\uff0c")
def test_commas_of_other_scripts_count(comma):
    assert score_of(f"<p>{PLAIN}{comma}b</p>") == 3


def test_white_space_in_the_source_is_not_length():
    gap = "\n" + " " * 100
    assert score_of(f"<p>{gap}one{gap}<b>two{gap}three</b>{gap}</p>") == 0
    assert score_of(f'<p>{"a" * 30}<a href="/">bbbb{gap}ccccc</a></p>') == 2 * 0.75


def test_five_ancestors_share_in_the_score():
    body = "".join(f'<main id="n{level}">' for level in range(5, -1, -1)) + f"<p>{PLAIN}</p>"
    scores = [Run(body).score(f"n{level}") for level in range(6)]
    assert scores == pytest.approx([2, 2 / 2, 2 / 6, 2 / 9, 2 / 12, 0])
    assert Run(body, ancestor_levels=2).score("n2") == 0


@pytest.mark.parametrize(("tag", "start"), [("div", 5), ("blockquote", 3), ("form", -3), ("li", -3)])
def test_a_candidate_starts_from_its_tag(tag, start):
    assert score_of(paragraphs([PLAIN] * 2), tag) == start + 4


@pytest.mark.parametrize(
    ("names", "weight"),
    [("Entry", 25), ("x-promo", -25), ("post promo", 0), ("a hid b", -25), ("orchid", 0)],
)
def test_a_class_adds_or_takes_its_weight(names, weight):
    assert score_of(f"<p>{PLAIN}</p>", names=f'class="{names}"') == 2 + weight


def test_class_and_id_each_count():
    body = f'<main id="story" class="post"><p>{PLAIN}</p></main>'
    assert Run(body).score("story") == 52
    assert Run(body, class_weight=10).score("story") == 22


@pytest.mark.parametrize(("href", "density"), [("/page", 0.5), ("#note", 0.15), ("#", 0.5), ("/a#b", 0.5)])
def test_links_lower_the_score(href, density):
    assert score_of(f"<p>{linked(PLAIN, 25, href)}</p>") == pytest.approx(2 * (1 - density))


@pytest.mark.parametrize(
    ("inside", "points"),
    [
        (f"<div>{PLAIN}</div>", 2),
        (f"<div><p>{PLAIN}</p></div>", 2),
        (f"<div>{PLAIN}<br>{PLAIN}</div>", 3),
        (f"<div>{PLAIN}<br><br>{PLAIN}</div>", 4 / 2),
        (f"<p>{PLAIN}<br><br>{PLAIN}</p>", 4 / 2),
        (f"<div>{PLAIN}<p>{PLAIN}</p>{PLAIN}</div>", 6 / 2),
        (f"<h2>{PLAIN}</h2><pre>{PLAIN}</pre><section>{PLAIN}</section>", 6),
        (f"<h1>{PLAIN}</h1><ul><li>{PLAIN}</li></ul>", 0),
    ],
)
def test_what_counts_as_a_paragraph(inside, points):
    assert score_of(inside) == points


def sections(count):
    parts = "".join(f"<div><div><div>{paragraphs()}</div><hr></div><hr></div>" for _ in range(count))
    return f'<main id="all">{parts}</main><p>Elsewhere</p>'


def test_three_rivals_move_the_win_to_their_shared_ancestor():
    assert Run(sections(4)).winner == "all"
    assert Run(sections(3)).winner == "div"
    assert Run(sections(3), min_rivals=2).winner == "all"


def test_the_win_moves_to_an_ancestor_where_scores_rise_again():
    inner = f'<main><div id="inner">{paragraphs()}</div><hr></main>'
    body = f'<div id="outer">{inner}{paragraphs(MORE[:2])}</div><hr>'
    assert Run(body).score("outer") < Run(body).score("inner")
    assert Run(body).winner == "outer"
    assert Run(body, parent_score_ratio=0.9).winner == "inner"


@pytest.mark.parametrize(
    ("beside", "winner"),
    [
        ("", "outer"),
        ("<script>go()</script><div></div><p hidden>Unseen</p>", "outer"),
        ('<div class="sidebar">Links</div>', "outer"),
        ("<hr>", "inner"),
        ("Loose words", "inner"),
    ],
)
def test_the_win_moves_up_through_only_children(beside, winner):
    assert Run(f'<div id="outer"><div id="inner">{paragraphs()}</div>{beside}</div>').winner == winner


def test_the_body_is_the_fallback():
    run = Run(paragraphs())
    assert (run.winner, run.kept) == ("body", list(STORY))


def test_the_fallback_includes_what_follows_the_body():
    page = document(paragraphs()).partition("\n")[2] + f"<p>{MORE[0]}</p>"
    assert Run(page).kept == [*STORY, MORE[0]]
