"""What a block is for. docs/promos.md defines each role."""

from typing import Literal, get_args

Role = Literal[
    "content", "subscribe", "teaser", "offer", "advert", "disclosure", "bio", "comment", "boilerplate"
]
ROLES: tuple[Role, ...] = get_args(Role)

# Columns by block hold a role as its index in ROLES.
CONTENT, SUBSCRIBE, TEASER, OFFER, ADVERT, DISCLOSURE, BIO, COMMENT, BOILERPLATE = range(len(ROLES))
PROMOS = (SUBSCRIBE, TEASER, OFFER, ADVERT, DISCLOSURE)
