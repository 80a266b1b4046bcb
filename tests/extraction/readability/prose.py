"""Model-written prose for controlled pages. Each block has words of its own, so kept or leaked is exact."""

TITLE = "Harbour town rebuilds its sea wall"

STORY = (
    "Work on the new sea wall at Porthenys began on Monday, nearly two years after a winter storm tore a "
    "forty-metre gap in the old one and flooded the cottages, shops and boat sheds behind it.",
    "Engineers will sink steel piles into the bedrock, then face them with granite salvaged from the "
    "collapsed section, so that the finished wall looks much as it did when masons completed it in 1868.",
    "Fishing crews, who have been landing their catch six miles along the coast, said the detour costs them "
    "an hour of diesel each way. Most expect to be back on their harbour moorings by next autumn.",
    "The county council is paying for two thirds of the repairs, with the remainder coming from a national "
    "flood fund, a levy on visiting yachts and donations that residents collected after the storm.",
)
MORE = (
    "Divers surveyed the foundations in spring, and found that the tide had scoured hollows beneath the "
    "slipway, some of them deep enough to hide a van. Those must be filled before the wall can rise.",
    "A colony of kittiwakes nests on the cliff above the harbour, so the noisiest drilling will pause from "
    "May until the chicks have fledged, under an agreement reached with the local wildlife trust.",
    "Forecasters warn that surges like the one which broke the wall, once expected every century, may "
    "arrive every decade by 2060. The parapet will therefore stand almost a metre higher than before.",
    "Lorries carrying stone will use the quarry lane rather than the high street, and the footpath along the "
    "quay, which walkers share with anglers, will stay open except on days when the crane is lifting.",
)
LEAD = (
    "For twenty months, the people of Porthenys have gone to bed listening to the waves and wondering "
    "whether the sandbags along their broken harbour would hold until morning."
)
TAIL = (
    "Once the last coping stone of the wall is laid, the harbourmaster intends to relight the lantern at the "
    "end of the pier, which has been dark since the night of the storm."
)
TEASER = (
    "Subscribe today to get unlimited access to our award-winning journalism, exclusive newsletters and "
    "members-only podcasts now."
)


def paragraphs(texts=STORY, tag="p"):
    return "\n".join(f"<{tag}>{text}</{tag}>" for text in texts)


def article(inside="", texts=STORY):
    return f"<article>\n<h1>{TITLE}</h1>\n{paragraphs(texts)}\n{inside}</article>"


def document(body):
    head = f'<head><meta charset="utf-8"><title>{TITLE}</title></head>'
    return f'<!DOCTYPE html>\n<html lang="en">{head}<body>\n{body}\n</body></html>'


def linked(text, length, href="/offer"):
    """`text` with its last `length` characters in a link."""
    cut = len(text) - length
    return f'{text[:cut]}<a href="{href}">{text[cut:]}</a>' if length else text


def cut_to(text, length):
    """Exactly `length` characters that end in a full stop."""
    assert len(text) >= length
    return text[: length - 1].rstrip().ljust(length - 1, "s") + "."
