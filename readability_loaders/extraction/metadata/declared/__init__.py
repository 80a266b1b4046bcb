"""What the page declares to machines: `<meta>` and `<link>` tags, JSON-LD and its language."""
