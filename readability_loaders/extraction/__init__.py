"""HTML to an `Article`. `pipeline.py` runs the stages, in this order:

- `parse`: any input to an lxml tree
- `page`: one walk over the tree, to arrays of nodes, text and blocks
- `metadata`: title, authors, dates and what else the page declares
- `readability` (Mozilla's rules) or `model` (features and trees): a score for each block
- `judge`: a verdict, a role and a reason for each block
- `render`: text, Markdown and HTML

`site_profile` knows what a site repeats, and `kernels` has the inner loops that the stages share.
"""
