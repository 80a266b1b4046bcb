"""Reads the page's own CSS, to learn which text is hidden and how the rest is set."""
