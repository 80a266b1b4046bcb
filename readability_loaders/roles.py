"""What a block is for. docs/promos.md defines each role."""

from typing import TYPE_CHECKING, Literal, get_args

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Role = Literal[
    "content", "subscribe", "teaser", "offer", "advert", "disclosure", "bio", "comment", "boilerplate"
]
ROLES: tuple[Role, ...] = get_args(Role)

# Arrays store a role as its index in ROLES.
CONTENT, SUBSCRIBE, TEASER, OFFER, ADVERT, DISCLOSURE, BIO, COMMENT, BOILERPLATE = range(len(ROLES))
PROMOS = (SUBSCRIBE, TEASER, OFFER, ADVERT, DISCLOSURE)


def is_promo(roles: "NDArray[np.int64]") -> "NDArray[np.bool_]":
    return (roles >= PROMOS[0]) & (roles <= PROMOS[-1])
