"""A recipe card after a story keeps its times, ingredients and steps, and loses its buttons."""

from tests.extraction.kinds._frames import bootstrap, case, drupal, each, hashed, json_ld, values, wordpress

STORY = [
    "The plums all ripen in the same week, and by the Thursday the neighbours have stopped answering the door.",
    "This cake uses a dozen of them. They sink as it bakes and turn to jam at the bottom, so line the tin well, and let it cool before you try to move it.",
]
TIMES = [("Prep time", "15 mins"), ("Cook time", "50 mins"), ("Makes", "8 slices")]
INGREDIENTS = [
    ("12", "ripe plums"),
    ("175 g", "soft butter"),
    ("150 g", "brown sugar"),
    ("3", "eggs"),
    ("200 g", "self-raising flour"),
]
STEPS = [
    "Beat the butter and sugar until pale.",
    "Add the eggs one at a time, then fold in the flour.",
    "Top with the halved plums and bake at 170C.",
]
FACTS = [*STORY, *values(TIMES, 0, 1), *(" ".join(row) for row in INGREDIENTS), *STEPS]
TITLE, OPENING = "Sunken plum cake", each("<p>{0}</p>", STORY)

CASES = [
    case(
        "recipe-maker",
        wordpress(
            TITLE,
            '<a href="#recipe" class="wprm-recipe-jump">Jump to Recipe</a>'
            + OPENING
            + '<div id="recipe" class="wprm-recipe-container"><h2 class="wprm-recipe-name">Plum cake</h2><a href="/print/9" class="wprm-recipe-print">Print Recipe</a> <a href="/pin/9" class="wprm-recipe-pin">Pin Recipe</a><div class="wprm-recipe-meta-container">'
            + each(
                '<div class="wprm-recipe-block-container"><span class="wprm-recipe-details-label">{0} </span><span class="wprm-recipe-time">{1}</span></div>',
                TIMES,
            )
            + '</div><h3>Ingredients</h3><ul class="wprm-recipe-ingredients">'
            + each(
                '<li class="wprm-recipe-ingredient"><span class="wprm-recipe-ingredient-amount">{0}</span> <span class="wprm-recipe-ingredient-name">{1}</span></li>',
                INGREDIENTS,
            )
            + '</ul><h3>Instructions</h3><ul class="wprm-recipe-instructions">'
            + each('<li><div class="wprm-recipe-instruction-text">{0}</div></li>', STEPS)
            + '</ul><div class="wprm-call-to-action">Tried this recipe? Mention us on Instagram!</div></div>',
        ),
        FACTS,
        ["Jump to Recipe", "Print Recipe", "Pin Recipe", "Mention us"],
    ),
    case(
        "microdata-after-the-post",
        drupal(
            TITLE,
            OPENING,
            '<section itemscope itemtype="https://schema.org/Recipe"><h2 itemprop="name">Plum cake</h2><dl>'
            + each("<dt>{0}</dt><dd>{1}</dd>", TIMES)
            + '</dl><div class="actions"><a href="/print/9">Print this recipe</a> <a href="/flag/9">Save to my binder</a></div>'
            + each('<div itemprop="recipeIngredient">{0} {1}</div>', INGREDIENTS)
            + '<ol itemprop="recipeInstructions">'
            + each("<li>{0}</li>", STEPS)
            + "</ol></section>",
        ),
        FACTS,
        ["Print this recipe", "Save to my binder"],
    ),
    case(
        "card",
        bootstrap(
            TITLE,
            OPENING
            + '<div class="card"><div class="card-header"><h2>Plum cake</h2><button class="btn">Print card</button></div><div class="card-body"><div class="row text-center">'
            + each('<div class="col"><small>{0}</small><div class="fw-bold">{1}</div></div>', TIMES)
            + '</div><h3>Ingredients</h3><ul class="list-group">'
            + each('<li class="list-group-item">{0} {1}</li>', INGREDIENTS)
            + "</ul><h3>Method</h3><ol>"
            + each("<li>{0}</li>", STEPS)
            + '</ol></div><div class="card-footer">Did you make this? Share a photo and tag us.</div></div>',
        ),
        FACTS,
        ["Print card", "tag us"],
    ),
    case(
        "hashed",
        hashed(
            TITLE,
            OPENING,
            '<div class="css-f2o8ni"><h2>Plum cake</h2><div class="css-h7a3cz"><button>Print it</button><button>Rate this recipe</button></div>'
            + each('<div class="css-m0t5gr"><div>{0}</div><div>{1}</div></div>', TIMES)
            + "<h3>Ingredients</h3>"
            + each('<div class="css-w9l1vd">{0} {1}</div>', INGREDIENTS)
            + "<h3>Steps</h3>"
            + each('<div class="css-y6e4bp">{0}</div>', STEPS)
            + "</div>",
            json_ld(
                {
                    "@type": "Recipe",
                    "name": "Plum cake",
                    "recipeIngredient": [" ".join(row) for row in INGREDIENTS],
                    "recipeInstructions": STEPS,
                }
            ),
        ),
        FACTS,
        ["Print it", "Rate this recipe"],
    ),
]
