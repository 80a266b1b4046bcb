"""The trained models: features of each block, and boosted trees over them. docs/model.md is the manual.

`evidence` measures a page once. Four modules turn that into features, each an array with a value for every
block:

- `features`: the block's text, place and markup, with no learnt weight.
- `lexicon`: what the content model has learnt about words. With those above, the input of the first stage.
- `context`: what the first stage made of the rest of the page, for the second stage.
- `role_words`: what the role model has learnt about words.

`models` runs the stages, and `table` says how to add a feature.
"""
