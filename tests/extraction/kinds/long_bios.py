"""A short post is the content, though its author's biography is longer."""

from tests.extraction.kinds._frames import case, drupal, each, hashed, tables, wordpress

LADDERS = [
    "Put the foot of a ladder one step out for every four that it goes up.",
    "If your palms rest on a rung when you stand with your toes against it and your arms straight, the angle is right.",
]
MEETINGS = [
    "End a meeting by having each person say what they will do next.",
    "Where two accounts differ, you have found the thing that the meeting was for.",
]
ROOFER = [
    "Len Garraway has been a roofer for thirty-one years, and runs a family firm with his two daughters. He has slated churches, barns and one lighthouse, and sits on the committee that writes the trade's examinations.",
    "He is the author of three books on traditional building, and speaks regularly at colleges across the north. Len lives in Saltby with his wife and an elderly parrot, and spends his weekends failing to catch sea trout.",
]
COACH = [
    "Noor Haddam is a leadership coach and a former hospital manager. Over twenty years she has advised more than two hundred teams, from village charities to shipping lines, and her column is read in forty countries.",
    "She holds degrees in psychology and in law, and was named mentor of the year in 2021. When she is not travelling, Noor sings alto in a chamber choir and keeps bees on the roof of her flat.",
]

CASES = [
    case(
        "genesis",
        wordpress(
            "Four up, one out",
            each("<p>{0}</p>", LADDERS),
            '<section class="author-box"><img class="avatar" src="/len.jpg" alt=""><h4 class="author-box-title">About Len Garraway</h4><div class="author-box-content">'
            + each("<p>{0}</p>", ROOFER)
            + "</div></section>",
        ),
        LADDERS,
        ROOFER,
    ),
    case(
        "field",
        drupal(
            "The last five minutes",
            '<div class="field field--name-body">'
            + each("<p>{0}</p>", MEETINGS)
            + '</div><div class="field field--name-field-contributor"><h3>Noor Haddam</h3>'
            + each("<p>{0}</p>", COACH)
            + "</div>",
        ),
        MEETINGS,
        COACH,
    ),
    case(
        "after-a-rule",
        tables(
            "The last five minutes",
            each("<p>{0}</p>", MEETINGS)
            + "<hr><p><b>About the author</b></p>"
            + each("<p><i>{0}</i></p>", COACH),
        ),
        MEETINGS,
        COACH,
    ),
    case(
        "hashed",
        hashed(
            "Four up, one out",
            each("<p>{0}</p>", LADDERS),
            '<div class="css-a6r1xu"><img src="/len.webp" alt="" width="72" height="72"><a class="css-e0n4jb" href="/@len">Len Garraway</a><div class="css-g8v3ko">'
            + each("<p>{0}</p>", ROOFER)
            + "</div></div>",
        ),
        LADDERS,
        ROOFER,
    ),
]
