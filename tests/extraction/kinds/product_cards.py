"""On a shop's collection page, each card keeps its name and its price."""

from tests.extraction.kinds._frames import bootstrap, case, drupal, each, hashed, values, wordpress

PANS = [
    ("Carbon steel skillet, 26 cm", "£42.00"),
    ("Enamel stockpot, 8 litres", "£67.50"),
    ("Copper jam pan", "£118.00"),
    ("Milk pan with two lips", "£23.95"),
    ("Cast iron griddle", "£38.25"),
    ("Lidded saute pan", "£74.00"),
]
BOOTS = [
    ("Fellside walking boot", "€149.00"),
    ("Moss trail runner", "€109.00"),
    ("Tarn neoprene wellington", "€84.90"),
    ("Scree approach shoe", "€124.50"),
    ("Bothy felt slipper", "€39.00"),
    ("Cornice winter boot", "€289.00"),
    ("Ford river sandal", "€56.00"),
    ("Drover chelsea boot", "€132.00"),
]
LAMPS = [
    ("Heron floor lamp", "229.00"),
    ("Pebble bedside lamp", "64.00"),
    ("Quay wall light", "88.50"),
    ("Lantern pendant, large", "175.00"),
    ("Draughtsman desk lamp", "119.99"),
    ("Reed table lamp", "97.00"),
]
TEAS = [
    ("Assam second flush", "£7.40"),
    ("Roasted hojicha", "£9.10"),
    ("Silver needle", "£15.80"),
    ("Smoked souchong", "£6.95"),
    ("High mountain oolong", "£12.60"),
    ("Whole chamomile", "£4.85"),
]

CASES = [
    case(
        "woocommerce",
        wordpress(
            "Pots and pans",
            '<div class="term-description"><p>Every pan here works on gas, electric and induction hobs.</p></div><ul class="products columns-3">'
            + each(
                """<li class="product type-product instock"><a href="/product/{n}/" class="woocommerce-LoopProduct-link"><img src="/p{n}.jpg" alt="">
<h2 class="woocommerce-loop-product__title">{0}</h2><span class="price"><span class="woocommerce-Price-amount amount"><bdi>{1}</bdi></span></span></a>
<a href="?add-to-cart={n}" class="button add_to_cart_button">Add to basket</a></li>""",
                PANS,
            )
            + "</ul>",
        ),
        values(PANS, 0, 1),
    ),
    case(
        "shopify",
        bootstrap(
            "Footwear",
            '<div id="ProductGridContainer"><ul id="product-grid" class="grid product-grid">'
            + each(
                """<li class="grid__item"><div class="card-wrapper product-card-wrapper"><div class="card__media"><img src="/b{n}.jpg" alt=""></div>
<div class="card__information"><h3 class="card__heading"><a class="full-unstyled-link" href="/products/{n}">{0}</a></h3>
<div class="price"><div class="price__regular"><span class="visually-hidden">Regular price</span> <span class="price-item price-item--regular">{1}</span></div></div></div></div></li>""",
                BOOTS,
            )
            + "</ul></div>",
        ),
        values(BOOTS, 0, 1),
    ),
    case(
        "magento",
        drupal(
            "Lighting",
            '<div class="toolbar toolbar-products"><p class="toolbar-amount">6 Items</p></div><ol class="products list items product-items">'
            + each(
                """<li class="item product product-item"><div class="product-item-info"><a href="/lamp-{n}.html" class="product photo"><img src="/l{n}.jpg" alt=""></a>
<div class="product details"><strong class="product name"><a class="product-item-link" href="/lamp-{n}.html">{0}</a></strong>
<div class="price-box price-final_price"><span class="price-wrapper"><span class="price">${1}</span></span></div>
<div class="actions-secondary"><a href="#" class="action towishlist">Add to Wish List</a></div></div></div></li>""",
                LAMPS,
            )
            + "</ol>",
        ),
        values(LAMPS, 0, 1),
    ),
    case(
        "hashed",
        hashed(
            "Loose leaf tea",
            '<p>Packed to order in pouches of 100 grams.</p><div class="css-g81kd0">'
            + each(
                """<div class="css-p0a7wm"><a class="css-5rj2xe" href="/t/{n}"><img src="/t{n}.webp" alt=""><div class="css-m3c9vb">{0}</div></a><div class="css-z6l4qh">{1}</div></div>""",
                TEAS,
            )
            + "</div>",
        ),
        values(TEAS, 0, 1),
    ),
]
