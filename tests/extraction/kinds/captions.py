"""The captions of an article's pictures stay, and those of its teasers go."""

from tests.extraction.kinds._frames import bootstrap, case, drupal, hashed, wordpress
from tests.extraction.kinds._stories import BATTERY, FERRY, LIBRARY, ORCHARD


def illustrated(name, frame, story, figure, first, second):
    body = story.html(0, 1) + figure.format(first) + story.html(1, 3) + figure.format(second) + story.html(3)
    teaser = '<div><h3>More stories</h3><a href="/otters"><figure><img src="/otter.jpg" alt=""><figcaption>Otters are back below the weir</figcaption></figure></a></div>'
    return case(
        name, frame(story.title, body, teaser), [*story.paragraphs, first, second], ["Otters are back"]
    )


CASES = [
    illustrated(
        "classic-editor",
        wordpress,
        ORCHARD,
        '<div class="wp-caption aligncenter" style="width: 650px"><a href="/full.jpg"><img src="/tree.jpg" alt="" width="640" height="420"></a><p class="wp-caption-text">{}</p></div>',
        "A Bramley after fifteen years without a saw",
        "The same tree, three winters on",
    ),
    illustrated(
        "media-field",
        drupal,
        FERRY,
        '<div class="media media--type-image"><div class="field field--name-field-media-image"><img src="/ferry.jpg" alt=""></div><div class="field field--name-field-caption">{}</div></div>',
        "The ferry leaves the north slip at 7 am on Tuesday.",
        "Skipper Len Garraway with a piece of the old hull.",
    ),
    illustrated(
        "figure-with-credit",
        bootstrap,
        LIBRARY,
        '<figure class="figure"><picture><img class="figure-img" src="/library.jpg" alt=""></picture><figcaption class="figure-caption"><span>{}</span> <small class="credit">Photo: Northlight</small></figcaption></figure>',
        "The returns desk at Eastgate, where the trial began",
        "The atlas still shows two Germanys",
    ),
    illustrated(
        "hashed",
        hashed,
        BATTERY,
        '<div class="css-n2b6yr"><div class="css-d8t3vo"><img src="/cell.webp" alt="" width="800" height="500"></div><div class="css-j4l9ew"><span>{}</span></div></div>',
        "Voltage of one cell at 20, 0 and minus 15 degrees",
        "Plated lithium on an anode, under an electron microscope",
    ),
]
