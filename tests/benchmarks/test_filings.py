from types import SimpleNamespace

from benchmarks.filings import Counts, count


def block(text, kind="paragraph", verdict="keep"):
    return SimpleNamespace(text=text, kind=kind, verdict=verdict)


def test_each_fault_is_counted():
    blocks = [
        block("Item 1.\tBusiness\nItem 1A.\tRisks\nItem 2.\tMills", "table"),
        block("ITEM 1. BUSINESS", "heading"),
        block("Item 1A. Risks", "heading", "drop"),
        block("Item 2. Mills"),
        block("Flour. " * 40),
        block("Grain. " * 40, verdict="drop"),
        block("- 12 -"),
        block("13", verdict="drop"),
    ]
    markdown = "| Sales | $ | 4 | **%** | $5 | (6) |"
    assert count(SimpleNamespace(blocks=blocks, markdown=markdown)) == Counts(
        long_blocks=2, long_blocks_dropped=1, lone_signs=2, page_numbers=1, items=3, items_as_headings=1
    )
