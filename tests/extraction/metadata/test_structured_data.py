import json
import pickle

import pytest

from readability_loaders import extract
from tests.extraction.metadata.pages import H1, PROSE, read, script


def test_items_come_from_json_ld_and_then_microdata():
    graph = {"@context": "https://schema.org", "@graph": [{"@type": "WebSite"}, {"@type": "Person"}]}
    html = f"""{script(graph)}
    {script("{broken")}{script('[{"@type": "Thing", "size": NaN}]')}{H1}{PROSE}
    <div itemscope itemtype="http://schema.org/Event">
    <a itemprop="name url" href="/fair">Harbour <b>fair</b></a>
    <time itemprop="startDate" datetime="2024-05-01">May Day</time>
    <div itemprop="description"><p>Boats.</p><p>Fish.</p></div>
    <p itemprop="performer" itemscope><span itemprop="name">Ada</span></p><p itemprop="performer">Bo</p></div>
    <p itemprop="name">Outside</p>"""
    article = extract(html)
    assert article.structured_data == (
        {"@type": "WebSite"},
        {"@type": "Person"},
        {"@type": "Thing", "size": None},
        {
            "@type": "Event",
            "name": "Harbour fair",
            "url": "/fair",
            "startDate": "2024-05-01",
            "description": "Boats.\nFish.",
            "performer": [{"name": "Ada"}, "Bo"],
        },
    )
    article.structured_data[0].clear()
    copy = pickle.loads(pickle.dumps(article))
    assert copy == article and copy.structured_data[0] == {"@type": "WebSite"}
    assert json.loads(json.dumps(article.to_dict()))["structured_data"] == list(article.structured_data)


def test_deep_nesting_still_pickles():
    html = script('{"a":' * 600 + "1" + "}" * 600) + '<div itemscope itemprop="part">' * 200 + PROSE
    assert len(pickle.loads(pickle.dumps(extract(html))).structured_data) > 2


TRAIL = {
    "@type": "BreadcrumbList",
    "itemListElement": [{"position": "2", "item": {"name": "Seating"}}, {"position": 1, "name": "Home"}],
}
CRUMB = (
    '<li itemprop="itemListElement" itemscope><a itemprop="item" href="/"><b itemprop="name">{}</b></a></li>'
)


@pytest.mark.parametrize(
    "markup",
    [
        script(TRAIL),
        script({"@type": "WebPage", "breadcrumb": TRAIL}),
        script(
            {"@graph": [{"@type": "WebPage", "breadcrumb": {"@id": "#trail"}}, {"@id": "#trail", **TRAIL}]}
        ),
        f'<ol itemscope itemtype="https://schema.org/BreadcrumbList">{CRUMB.format("Home")}{CRUMB.format("Seating")}</ol>',
    ],
)
def test_breadcrumbs(markup):
    assert read(markup + H1 + PROSE).breadcrumbs == "Home > Seating"


@pytest.mark.parametrize(
    ("here", "target", "is_next_part"),
    [
        ("/spring-tides/", "/spring-tides/2/", True),
        ("/spring-tides/2/", "/spring-tides/3/", True),
        ("/spring-tides.html", "/spring-tides-2.html", True),
        ("/threads/tides.7/page-2", "/threads/tides.7/page-3", True),
        ("/viewtopic.php?t=7", "/viewtopic.php?t=7&start=15", True),
        ("/tides?page=2&sort=old", "/tides?page=3&sort=old", True),
        ("/spring-tides/", "/neap-tides/", False),
        ("/spring-tides/", "/spring-tides-2/", False),
        ("/spring-tides/", "/spring-tides/comment-page-2/", False),
        ("/posts/7", "/posts/8", False),
        ("/?p=7", "/?p=8", False),
        ("/chapter-1.html", "/chapter-2.html", False),
        ("/viewtopic.php?t=7", "/viewtopic.php?t=8&start=15", False),
        ("/tides?page=3", "/tides?page=2", False),
    ],
)
@pytest.mark.parametrize("link", ['<link rel="next" href="{}">', '<a rel="nofollow Next" href="{}">On</a>'])
def test_next_url_is_a_further_part_and_not_the_next_post(link, here, target, is_next_part):
    site = "https://tidetables.example"
    found = read(H1 + PROSE + link.format(target), url=site + here).next_url
    assert found == (site + target if is_next_part else None)
