"""Shows what each `siblings` policy does with the subscription offer beside a news story.

python examples/strip_promos.py [PAGE]
"""

import sys
from pathlib import Path
from textwrap import shorten

from readability_loaders import extract


def main(page: Path) -> None:
    html = page.read_bytes()
    for policy in ("keep", "flag", "auto"):
        article = extract(html, siblings=policy)
        print(f"siblings={policy!r}: {article.length} characters")
        for block in article.blocks:
            if block.origin == "sibling":
                print(f"  {block.verdict}: {shorten(block.text, 70)}")
                print(f"  why:   {block.reason.describe()}")
                print(f"  where: {' > '.join(map(str, block.ancestry))}")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parent / "pages" / "news-ferry.html")
