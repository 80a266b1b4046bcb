"""The markup by which a page itself says that a part is boilerplate: the site around the content.

These signs need no engine, so the crawler, metadata, site profiles and the check for walls all use them.
The two engines also have lists of their own, which cannot follow a change here: `rules/word_lists.py` is
Mozilla's, and `learned/name_groups.py` is what the models were trained on.
"""

TAGS = ("nav", "aside", "footer")
ROLES = frozenset(("navigation", "menu", "menubar", "banner", "contentinfo", "complementary"))

# Regular expressions for class names and ids.
MENU_NAMES = r"(?<![a-z])(?:(?:top|main|site)?(?:nav(?:bar|igation)?|menu)|footer)(?![a-z])"
"""The links in such an element are a menu, and not the entries of a listing."""
WIDGET_NAMES = r"breadcrumb|cookie|consent|modal\b|related"
"""A heading in such an element is not the page's headline."""
