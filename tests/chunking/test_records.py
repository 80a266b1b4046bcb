"""With context, plain text is cut between a page's records, and a continued section keeps its heading."""

import pytest

from readability_loaders import chunk, extract
from tests.chunking.promises import broken_promises, cut
from tests.documents.pages import RULES, paragraph

RECORDS = {
    "cards": "<div><p>Kettle {0} boils a litre, quietly.</p><p>New</p><p>Price {0}</p><p>In stock.</p></div>",
    "items": "<ul><li><p>Kettle {0} boils a litre, quietly.</p><p>Steel.</p><p>Price {0}</p></li></ul>",
    "posts": "<section><div><p>Kettle {0}</p></div><div><p>It leaks.</p><p>Price {0}</p></div></section>",
    "labels": "<p>Kettle {0}</p><p>It boils a litre of water, and does it quietly. Price {0}.</p>",
}


@pytest.mark.parametrize("size", [130, 170, 230])
@pytest.mark.parametrize("markup", RECORDS.values(), ids=RECORDS)
def test_a_record_stays_in_one_chunk(markup, size):
    records = "".join(map(markup.format, range(10, 30)))
    article = extract(f"<title>Shop</title><main><p>{paragraph(0)}</p>{records}</main>", **RULES)
    chunks = chunk(article, size, tokenizer=len, format="text", context="site")
    assert broken_promises(article.text, chunks, size, len) == []
    for number in range(10, 30):
        assert any(f"Kettle {number}" in piece.text and f"Price {number}" in piece.text for piece in chunks)


def test_the_end_of_a_section_keeps_its_heading_in_the_context():
    text = f"## Kettles\n\n{'Boils. ' * 25}\n\nIt leaks at the lid.\n\n## Toasters\n\n{'Browns. ' * 12}"
    (end,) = [piece for piece in cut(text, 200, tokenizer=len, context=True) if "leaks" in piece.text]
    assert end.text.startswith("Kettles\n\n")
