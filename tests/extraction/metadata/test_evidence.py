import pytest

from readability_loaders.extraction.metadata import Fact, blocks_that_say, missing_facts
from tests.extraction.metadata.pages import H1, PROSE, article, page_of, read, script

ADDRESS = {"address": {"streetAddress": "4 Quay Road"}, "telephone": "+44 20 7946 0123"}
BUSINESS = {"@type": "Dentist", **ADDRESS}
STEP = "Fold the flour into the eggs, then rest the batter for an hour."


@pytest.mark.parametrize(
    ("item", "facts"),
    [
        (
            {
                "@type": "Product",
                "name": "Spring tides",
                "offers": [{"price": 5}, {"price": 7}],
                "additionalProperty": {"name": "Pages", "value": 320},
            },
            {"name": ["Spring tides"], "price": ["5.0", "7.0"], "specification": ["Pages", "320"]},
        ),
        (
            {
                "@type": "Recipe",
                "recipeIngredient": ["2 eggs"],
                "recipeInstructions": [{"itemListElement": [{"text": STEP}]}],
            },
            {"ingredient": ["2 eggs"], "step": [STEP]},
        ),
        ({"@type": "HowTo", "step": [STEP]}, {"step": [STEP]}),
        (
            {
                "@type": "FAQPage",
                "mainEntity": [{"name": "Why?", "acceptedAnswer": {"text": "<ul><li>The moon.</li></ul>"}}],
            },
            {"question": ["Why?"], "answer": ["The moon."]},
        ),
        (
            {"@type": "MusicEvent", "startDate": "2024-05-01T19:00", "location": ADDRESS},
            {"date": ["2024-05-01"], "phone": ["+44 20 7946 0123"], "address": ["4 Quay Road"]},
        ),
        (
            {"@type": "JobPosting", "title": "Pilot", "validThrough": "2024-05-01"},
            {"name": ["Pilot"], "date": ["2024-05-01"]},
        ),
        (BUSINESS, {"phone": ["+44 20 7946 0123"], "address": ["4 Quay Road"]}),
        (
            {"@type": "ItemList", "itemListElement": [{"item": {"name": "Ebb"}}, {"name": "Flood"}]},
            {"item": ["Ebb", "Flood"]},
        ),
    ],
)
def test_facts_of_each_subject(item, facts):
    expected = tuple(Fact(kind, text) for kind, texts in facts.items() for text in texts)
    assert read(head=script(item)).declared_facts == expected


def test_an_article_does_not_declare_its_publishers_address():
    metadata = read(head=article(description="On tides") + script(BUSINESS))
    assert metadata.declared_facts == ()
    assert not blocks_that_say(page_of(H1 + PROSE), ()).any()


@pytest.mark.parametrize(
    ("fact", "saying", "others"),
    [
        (
            Fact("price", "1299.5"),
            [
                "$1,299.50",
                "Now 1.299,50 €",
                "1 299,50",
                "$1,299<sup>50</sup>",
                "<b>1299</b><i>,</i><b>50</b>",
                "1 299€50",
            ],
            ["$11,299.50", "$129950", "$1,299", "Was $1,299.50, " + "and much more besides, " * 5],
        ),
        (Fact("price", "5.0"), ["£5", "5,00", "5 kr", "5,-"], ["5 reviews", "£5.99", "£15", "5"]),
        (Fact("sku", "AB-123"), ["Manufacturer's article number: AB123"], ["AB-1234"]),
        (Fact("brand", "Holm"), ["HOLM", "Brand: Holm"], ["About Holm"]),
        (
            Fact("ingredient", "200g flour"),
            ["200 g flour, sifted"],
            ["Ten cakes that need only 200g flour or even less"],
        ),
        (
            Fact("step", STEP),
            [STEP, "Fold the flour into the eggs."],
            ["The eggs", "Rest the flour for the hour"],
        ),
        (Fact("date", "2024-05-01"), ["Wed 1 May 2024", "05/01/2024"], ["2 May 2024"]),
        (Fact("phone", "+44 20 7946 0123"), ["Call (020) 7946-0123"], ["Call 020 7946 0124"]),
    ],
)
def test_blocks_that_say_a_fact(fact, saying, others):
    page = page_of("".join(f"<p>{text}</p>" for text in saying + others))
    assert blocks_that_say(page, [fact]).tolist() == [True] * len(saying) + [False] * len(others)


def test_missing_facts():
    facts = [Fact("price", "49.9"), Fact("step", STEP), Fact("sku", "A-17"), Fact("date", "2024-05-01")]
    text = "**49,90** €\n\n" + STEP.replace("flour", "[flour](https://mill.example/flour)")
    assert missing_facts(facts, text) == tuple(facts[2:])
    assert missing_facts(facts, "A-17, from May 1, 2024. Fold the flour into the eggs.") == tuple(facts[:2])
