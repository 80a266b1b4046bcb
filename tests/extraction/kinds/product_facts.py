"""A product's page keeps its price, its SKU and each label with its value."""

from tests.extraction.kinds._frames import bootstrap, case, drupal, each, hashed, json_ld, values, wordpress

KETTLE = [
    ("Capacity", "1.7 litres"),
    ("Body", "Brushed steel"),
    ("Power", "2,400 W"),
    ("Guarantee", "Three years"),
]
TENT = [
    ("Sleeps", "Two adults"),
    ("Packed weight", "1.9 kg"),
    ("Flysheet", "Silicone nylon"),
    ("Pitching time", "Six minutes"),
]
DRILL = [("Voltage", "18 V"), ("Chuck", "13 mm keyless"), ("Torque", "62 Nm"), ("Motor", "Brushless")]
DESK = [
    ("Width", "140 cm"),
    ("Top", "Solid ash"),
    ("Greatest load", "80 kg"),
    ("Delivery", "Ten working days"),
]

CASES = [
    case(
        "woocommerce",
        wordpress(
            "Wend stovetop-style kettle",
            """<div class="summary entry-summary"><p class="price"><span class="woocommerce-Price-amount amount"><bdi><span class="woocommerce-Price-currencySymbol">£</span>58.00</bdi></span></p>
<div class="woocommerce-product-details__short-description"><p>An electric kettle in the shape of the old stovetop kind, with a narrow spout that pours slowly enough for filter coffee.</p></div>
<form class="cart"><input type="number" value="1"><button class="single_add_to_cart_button">Add to basket</button></form>
<div class="product_meta"><span class="sku_wrapper">SKU: <span class="sku">WK-1700-BS</span></span></div></div>
<table class="woocommerce-product-attributes shop_attributes">"""
            + each("<tr><th>{0}</th><td><p>{1}</p></td></tr>", KETTLE)
            + "</table>",
            head=json_ld(
                {
                    "@type": "Product",
                    "name": "Wend stovetop-style kettle",
                    "sku": "WK-1700-BS",
                    "offers": {"@type": "Offer", "price": "58.00", "priceCurrency": "GBP"},
                }
            ),
        ),
        ["£58.00", "WK-1700-BS", "narrow spout", *values(KETTLE, 0, 1)],
        ["Add to basket"],
    ),
    case(
        "drupal-commerce",
        drupal(
            "Corrie two-person tent",
            """<div class="field field--name-price"><div class="field__label">Price</div><div class="field__item">€319.00</div></div>
<div class="field field--name-sku"><div class="field__label">SKU</div><div class="field__item">COR-2P-GRN</div></div>
<div class="field field--name-body"><p>The Corrie pitches outer first, so the inner stays dry while you put it up in the rain. Each sleeper has a door and a porch deep enough for a rucksack.</p></div>"""
            + each(
                '<div class="field field--label-inline"><div class="field__label">{0}</div><div class="field__item">{1}</div></div>',
                TENT,
            ),
        ),
        ["€319.00", "COR-2P-GRN", "pitches outer first", *values(TENT, 0, 1)],
    ),
    case(
        "microdata",
        bootstrap(
            "Brackwater combi drill",
            """<div itemscope itemtype="https://schema.org/Product"><meta itemprop="name" content="Brackwater combi drill"><div class="row"><div class="col-6"><img src="/drill.jpg" alt=""></div>
<div class="col-6 buy-box"><div class="text-muted small">Item no. <span itemprop="sku">4471-902</span></div>
<div itemprop="offers" itemscope itemtype="https://schema.org/Offer"><meta itemprop="priceCurrency" content="USD"><div class="h3">$<span itemprop="price">139.99</span></div></div><button class="btn btn-primary">Add to cart</button></div></div>
<p itemprop="description">A compact drill with a hammer setting for brick. It comes with two batteries, and the charger fills one in forty minutes.</p><dl class="row">"""
            + each('<dt class="col-4">{0}</dt><dd class="col-8">{1}</dd>', DRILL)
            + "</dl></div>",
        ),
        ["139.99", "4471-902", "hammer setting", *values(DRILL, 0, 1)],
        ["Add to cart"],
    ),
    case(
        "hashed",
        hashed(
            "Ledger standing desk",
            """<div class="css-a1t6ru"><div class="css-n8e2kx">£645.00</div><div class="css-y4o0fd">Product code LDG-140-ASH</div><button class="css-c7s3wl">Add to bag</button></div>
<div class="css-r5b1hj"><p>Two quiet motors lift the top from sitting to standing height in twelve seconds, and stop if it meets a chair arm on the way down.</p></div><div class="css-v2g9mp">"""
            + each(
                '<div class="css-d3i8zq"><div class="css-f6u1ya">{0}</div><div class="css-j9x5ne">{1}</div></div>',
                DESK,
            )
            + "</div>",
            head=json_ld(
                {
                    "@type": "Product",
                    "name": "Ledger standing desk",
                    "sku": "LDG-140-ASH",
                    "offers": {"@type": "Offer", "price": 645, "priceCurrency": "GBP"},
                }
            ),
        ),
        ["£645.00", "LDG-140-ASH", "Two quiet motors", *values(DESK, 0, 1)],
        ["Add to bag"],
    ),
]
