"""Articles for the pages on which something else is under test."""

from typing import NamedTuple


class Story(NamedTuple):
    title: str
    paragraphs: list[str]

    def html(self, start=0, stop=None):
        return "\n".join(f"<p>{paragraph}</p>" for paragraph in self.paragraphs[start:stop])


FERRY = Story(
    "Chain ferry returns after eleven months",
    [
        "The chain ferry across the Wend carried its first passengers in eleven months on Tuesday, after a refit that cost twice what the harbour board had set aside.",
        "Engineers had expected to replace the two drive wheels and little else. When the hull was lifted, they found that a third of the plating below the waterline had worn to the thickness of a coin.",
        "During the closure, drivers faced a round trip of nineteen miles by the bridge at Ottery. Shops on the south bank say that their takings fell by a quarter, and the bakery opened on three days a week.",
        "Fares will stay as they are until April. The board will then decide whether to raise them or to borrow against the rent from its moorings.",
    ],
)
ORCHARD = Story(
    "Pruning an apple tree that has been left for years",
    [
        "A neglected apple tree cannot be put right in one winter. Take off more than a quarter of the crown, and it answers with a thicket of upright shoots that bear no fruit.",
        "Begin with the wood that is dead or rubbing against another branch. Cut just outside the swollen collar, where the bark can roll over the wound, and leave the cut unpainted.",
        "In the second year, open the middle. The old advice is that a pigeon should be able to fly through, since light and moving air do more against scab than any spray.",
        "By the third winter the tree needs only thinning. The crop will be smaller in number, but each apple will be large enough to be worth peeling.",
    ],
)
BATTERY = Story(
    "Why batteries fade in the cold",
    [
        "A phone that dies on a ski lift has not lost its charge. The cold has thickened the electrolyte, so that lithium ions cross it too slowly to keep the voltage up.",
        "The phone reads the sagging voltage as an empty cell and shuts down to protect itself. Ten minutes in an inside pocket will usually bring most of the charge back.",
        "Charging is another matter. Below freezing, lithium plates onto the anode as metal instead of slipping into it, and that capacity never returns.",
        "Electric cars therefore warm their packs before a fast charge. It takes about a twentieth of the battery's energy, and can halve the time spent at the plug.",
    ],
)
LIBRARY = Story(
    "Town library ends fines for late books",
    [
        "Harrowmere's library will stop charging for overdue books from next month, and will cancel the debts of some four thousand borrowers whose cards had been blocked.",
        "Fines brought in about nine thousand pounds last year, but collecting them took staff time worth nearly as much. Most of the blocked cards belonged to children.",
        "In a trial at the Eastgate branch, books came back a day later on average. Loans rose by a sixth, and one reader returned an atlas that had been due in 1987.",
        "Borrowers will still pay for books that are lost, and anyone who keeps a reserved title for over a month will be unable to take out more.",
    ],
)
