"""Prose is no promo for being in the first person."""

from tests.extraction.kinds._frames import case, drupal, each, hashed, tables, wordpress

TRAVEL = [
    "The bus to the coast leaves when it is full, and on that morning it took five hours to fill.",
    "I found myself stranded at a river crossing with no money and a bag of mangoes.",
    "I should say that I was not paid for the work I did there, unless you count the fish. I mended nets for three days, badly, and the ferryman's daughter redid them each night.",
    "We may never go back, but I still get a small thrill whenever I smell diesel and wet rope.",
]
RUNNING = [
    "Last spring my knee gave out at the eighteenth mile, within sight of the gasworks.",
    "I bought the shoes with my own money, and I earned every blister that came with them.",
    "My physiotherapist had me stand on one leg while brushing my teeth. I thought that she was joking, but after six weeks I could take the stairs two at a time again.",
    "If you see me on the towpath, I will be the one walking up the hills. It has cost me nothing but pride.",
]
PAINTING = [
    "I received my first commission at forty, from a butcher who wanted a portrait of his van.",
    "I had no idea what to charge, so I asked for a month of sausages. He beat me down to three weeks.",
    "All my opinions about colour were formed in that car park. White paint, I learned, is never white: it was lilac on the shaded side and nearly yellow on the roof.",
    "I am a member of no school, and I work with whatever brushes the dog has not found.",
]
OUTAGE = [
    "We lost the primary database at ten past two, and I was the one holding the pager.",
    "I want to be open about my part in this. I had switched off the disk alert a week earlier, because it kept waking me.",
    "We rely on our replicas to keep the site running, and both had quietly stopped following. I restored from the night's backup, and we replayed four hours of orders from the mail logs.",
    "Our team now tests a restore every Friday. I sleep better, though the alert is back on.",
]

CASES = [
    case(
        "travel-blog",
        wordpress("Three days at the crossing", each('<p class="wp-block-paragraph">{0}</p>', TRAVEL)),
        TRAVEL,
    ),
    case(
        "line-breaks",
        tables(
            "The year of the knee", '<font face="Verdana" size="2">' + "<br><br>".join(RUNNING) + "</font>"
        ),
        RUNNING,
    ),
    case(
        "essay",
        drupal(
            "The butcher's van",
            each(
                '<div class="paragraph paragraph--type--text"><div class="field__item"><p>{0}</p></div></div>',
                PAINTING,
            ),
        ),
        PAINTING,
    ),
    case(
        "hashed",
        hashed(
            "What went wrong on Tuesday night", each('<div class="css-y7g1ic"><span>{0}</span></div>', OUTAGE)
        ),
        OUTAGE,
    ),
]
