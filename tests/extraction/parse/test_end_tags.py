import pytest

from readability_loaders import extract
from readability_loaders.extraction.page import flatten
from readability_loaders.extraction.parse import parse
from readability_loaders.extraction.parse.end_tags import with_implied_end_tags

FAULTY_TEMPLATES = [
    ("ul", "<li><div>{}</li>"),
    ("ol", "<LI class='a>b'><DIV><div><span>{}"),
    ("ul", "<li><font size=2><b>{}"),
    ("ul", "<li><a href=/><div>{}</a></li>"),
    ("dl", "<dt><div></dt><dd><div>{}</dd>"),
    ("dl", "<dd><span><div>{}"),
    ("div", "<article><div>{}</article>"),
    ("div", "<section><div><p>{}</section>"),
    ("div", "<blockquote><div><!-- </div> -->{}</blockquote>"),
    ("div", "<details open><div><script>'</div>'</script>{}</details>"),
    ("div", "<p><span><font>{}"),
    ("div", "<h3><div>{}</h3>"),
    ("div", "<a name=x><span>{}<br>"),
    ("table", "<tr><td><div>{}"),
    ("table", "<tbody><tr><td><center><font>{}"),
]


def depth(element):
    return sum(1 for _ in element.iterancestors())


@pytest.mark.slow
@pytest.mark.parametrize(("around", "item"), FAULTY_TEMPLATES)
def test_items_that_a_browser_closes_are_not_too_deep(around, item):
    words = [f"w{number}" for number in range(2100)]
    (root,) = parse(f"<{around}>{''.join(map(item.format, words))}</{around}><address>end</address>")
    assert " ".join(flatten([root]).texts).split() == [*words, "end"]
    assert max(map(depth, root.iter())) < 9
    assert root.find("body/address") is not None


@pytest.mark.slow
@pytest.mark.parametrize("count", [30, 1100])
def test_the_comments_of_a_faulty_template_are_one_list(count):
    comments = [f"Comment {number} says that the ferry was late again." for number in range(count)]
    faulty = f"<h1>Ferry</h1><ul>{''.join(f'<li><div>{text}</li>' for text in comments)}</ul><p>The end."
    article = extract(faulty, content_selector="body")
    assert (
        article.markdown == extract(faulty.replace("</li>", "</div></li>"), content_selector="body").markdown
    )
    assert f"\n- {comments[-1]}" in article.markdown


@pytest.mark.parametrize(
    "markup",
    [
        b"<ul><li><div><ul><li>a</li></ul></div></li></ul>",
        b"<table><tr><td><div><table><tr><td>a</td></tr></table></div></td></tr></table>",
        b"<li><table><tr><td><div>a</li></div></td></tr></table></li>",
        b"<p><button><div>a</div></button></p><dl><dd><dl><dt>a</dt></dl></dd></dl>",
        b"<li><div/><img alt='<div>'><textarea><div></textarea></li></li></div>",
    ],
)
def test_nothing_is_added_where_a_browser_closes_nothing(markup):
    assert with_implied_end_tags(markup) == markup
