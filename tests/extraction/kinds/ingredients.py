"""Ingredients stay when they are the labels of checkboxes, or stand in an aside."""

from tests.extraction.kinds._frames import bootstrap, case, drupal, each, hashed, json_ld, wordpress

SOUP = ["300 g red lentils", "2 onions, sliced", "1 tbsp cumin seeds", "1.2 litres stock", "1 lemon"]
SOUP_STEPS = [
    "Fry the onions slowly until they are brown at the edges, then add the cumin for a minute.",
    "Tip in the lentils and stock, and simmer for twenty minutes, until the lentils collapse.",
    "Whisk until smooth, and sharpen with the juice of the lemon.",
]
SCONES = [
    "450 g plain flour",
    "100 g cold butter",
    "4 tsp baking powder",
    "280 ml buttermilk",
    "a pinch of salt",
]
SCONE_STEPS = [
    "Rub the butter into the dry ingredients until no piece is larger than a pea.",
    "Stir in the buttermilk with a knife, and pat the dough out as thick as two fingers.",
    "Cut into rounds without twisting the cutter, and bake at 220C for twelve minutes.",
]
SOUP_INTRODUCTION = "<p>This soup takes half an hour and needs nothing fresh but a lemon. It thickens overnight, so loosen what is left with water.</p>"
SCONE_INTRODUCTION = "<p>Scones rise best when they are handled least. Have the oven hot before the buttermilk goes in, since it starts to work at once.</p>"

CASES = [
    case(
        "labels-beside-boxes",
        wordpress(
            "Lentil soup with lemon",
            SOUP_INTRODUCTION
            + '<h2>Ingredients</h2><ul class="ingredient-list">'
            + each('<li><input type="checkbox" id="i{n}"><label for="i{n}">{0}</label></li>', SOUP)
            + "</ul><h2>Method</h2><ol>"
            + each("<li>{0}</li>", SOUP_STEPS)
            + "</ol>",
        ),
        [*SOUP, *SOUP_STEPS],
    ),
    case(
        "labels-in-a-form",
        bootstrap(
            "Buttermilk scones",
            SCONE_INTRODUCTION
            + '<form action="/shopping-list"><h2>You will need</h2>'
            + each(
                '<div class="form-check"><label class="form-check-label"><input class="form-check-input" type="checkbox" name="item" value="{n}"> {0}</label></div>',
                SCONES,
            )
            + '<button class="btn">Add to shopping list</button></form><h2>Steps</h2>'
            + each("<p>{0}</p>", SCONE_STEPS),
        ),
        [*SCONES, *SCONE_STEPS],
        ["Add to shopping list"],
    ),
    case(
        "aside",
        drupal(
            "Buttermilk scones",
            SCONE_INTRODUCTION
            + '<div class="layout layout--twocol"><aside class="layout__region layout__region--sidebar"><h2>Ingredients</h2><ul>'
            + each("<li>{0}</li>", SCONES)
            + '</ul></aside><div class="layout__region"><h2>Method</h2><ol>'
            + each("<li><p>{0}</p></li>", SCONE_STEPS)
            + "</ol></div></div>",
        ),
        [*SCONES, *SCONE_STEPS],
    ),
    case(
        "hashed",
        hashed(
            "Lentil soup with lemon",
            SOUP_INTRODUCTION
            + '<aside class="css-r0j5tb"><div class="css-w6e2nq">Ingredients</div>'
            + each(
                '<label class="css-c3y8ha"><input type="checkbox"><span class="css-f9u4ld">{0}</span></label><br>',
                SOUP,
            )
            + '</aside><div class="css-z1o7mk">'
            + each('<div class="css-v5s0gx"><p>{0}</p></div>', SOUP_STEPS)
            + "</div>",
            head=json_ld({"@type": "Recipe", "name": "Lentil soup with lemon", "recipeIngredient": SOUP}),
        ),
        [*SOUP, *SOUP_STEPS],
    ),
]
