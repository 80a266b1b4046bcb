"""A small news page, with room for one more thing at each place that matters."""

from tests.extraction.readability.prose import STORY, TITLE, paragraphs


def page(*, before="", amid="", after="", below="", head="", story=STORY, title=TITLE, lang="en"):
    half = len(story) // 2
    return f"""<!DOCTYPE html><html lang="{lang}"><head><title>{title}</title>{head}</head><body>
<nav><a href="/">Home</a> <a href="/news">News</a> <a href="/sport">Sport</a></nav>
<main><h1>{title}</h1>{before}
<div class="story">{paragraphs(story[:half])}{amid}{paragraphs(story[half:])}</div>
{after}</main>{below}<footer><p>Printed and published in Cornwall.</p></footer></body></html>"""


def block_with(article, text):
    (block,) = [block for block in article.blocks if text in block.text]
    return block
