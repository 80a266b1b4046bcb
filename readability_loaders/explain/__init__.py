"""Says why each block of an `Article` was kept or dropped: as text for a terminal, or as one HTML page.

It reads a finished `Article` and judges nothing again, so it cannot disagree with `extract`.
"""

from readability_loaders.explain.report import notebook_html, report_html
from readability_loaders.explain.terminal import Terminal

__all__ = ["Terminal", "notebook_html", "report_html"]
