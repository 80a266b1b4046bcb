"""The box about an article's author goes."""

from tests.extraction.kinds._frames import bootstrap, case, drupal, each, hashed, wordpress
from tests.extraction.kinds._stories import BATTERY, FERRY, LIBRARY, ORCHARD

CASES = [
    case(
        "plugin-inside-the-post",
        wordpress(
            ORCHARD.title,
            ORCHARD.html()
            + """<div class="saboxplugin-wrap" itemscope itemtype="http://schema.org/Person"><div class="saboxplugin-gravatar"><img src="/hetty.jpg" alt=""></div>
<div class="saboxplugin-authorname"><a href="/author/hetty/" rel="author"><span class="fn">Hetty Vane</span></a></div><div class="saboxplugin-desc"><p>Hetty keeps forty old varieties on a north-facing slope, and has taught grafting since 2009. She lives with a retired sheepdog.</p></div></div>""",
        ),
        ORCHARD.paragraphs,
        ["forty old varieties"],
    ),
    case(
        "profile",
        drupal(
            FERRY.title,
            FERRY.html(),
            '<article class="profile"><h2>About the author</h2><div class="field field--name-user-picture"><img src="/dov.jpg" alt=""></div><div class="field field--name-field-about"><p>Dov Merriden is our transport correspondent. He joined the paper in 2016 after eight years on the night desk of a news agency.</p></div></article>',
        ),
        FERRY.paragraphs,
        ["transport correspondent", "About the author"],
    ),
    case(
        "two-cards",
        bootstrap(
            LIBRARY.title,
            LIBRARY.html()
            + each(
                '<div class="card mt-4"><div class="card-body d-flex"><img class="rounded-circle" src="/staff{n}.jpg" alt=""><div><h5><a href="/staff/{n}">{0}</a></h5><p class="card-text">{1}</p></div></div></div>',
                [
                    (
                        "Noor Haddam",
                        "Noor covers schools and local government. Her work has appeared in several national papers.",
                    ),
                    (
                        "Ansel Brack",
                        "Ansel is a data reporter based in Saltby. He previously taught mathematics.",
                    ),
                ],
            ),
        ),
        LIBRARY.paragraphs,
        ["covers schools", "data reporter"],
    ),
    case(
        "hashed",
        hashed(
            BATTERY.title,
            BATTERY.html()
            + '<div class="css-t3m8qa"><img src="/imke.webp" alt="" width="64" height="64"><div class="css-x0c5rv"><div class="css-l7h2fz">Written by Imke Tarrow</div><div class="css-o1k6dn">Imke is a science writer with a doctorate in chemistry. When she is not writing, she can be found restoring bicycles.</div></div></div>',
        ),
        BATTERY.paragraphs,
        ["science writer"],
    ),
]
