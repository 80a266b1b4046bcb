"""CSS colours, as far as it takes to tell that text cannot be read against its background."""

import colorsys
import re
from functools import lru_cache

Colour = tuple[float, float, float, float]
"""Red, green, blue and opacity, each from 0 to 1."""

WHITE: Colour = (1.0, 1.0, 1.0, 1.0)
_NAMED = dict(
    pair.split(":")
    for pair in """transparent:0000 white:fff black:000 red:f00 lime:0f0 blue:00f yellow:ff0 cyan:0ff aqua:0ff
    magenta:f0f fuchsia:f0f green:008000 navy:000080 gray:808080 grey:808080 silver:c0c0c0 maroon:800000
    purple:800080 teal:008080 olive:808000 orange:ffa500 snow:fffafa ivory:fffff0 whitesmoke:f5f5f5
    ghostwhite:f8f8ff""".split()
)
_HEX = re.compile(r"#((?:[0-9a-f]{3,4}){1,2})")
_FUNCTION = re.compile(r"(rgb|hsl)a?\(([^()]*)\)")
_CHANNEL = re.compile(r"(\d{1,9}(?:\.\d*)?|\.\d+)(%|deg)?")
_NO_OPACITY = re.compile(r"\w+\([^()]*/\s*0(?:\.0+)?%?\s*\)")
_FAINTEST = 0.03
"""A difference in opacity, or in every channel, that the eye does not pick up."""


@lru_cache(maxsize=512)
def colour_of(value: str) -> Colour | None:
    """The colour that a lower-case CSS value names. None if the value is not one plain colour."""
    if found := _HEX.fullmatch("#" + _NAMED[value] if value in _NAMED else value):
        digits = found[1] if len(found[1]) > 4 else "".join(2 * digit for digit in found[1])
        if len(digits) == 7:
            return None
        red, green, blue, opacity = bytes.fromhex(digits.ljust(8, "f"))
        return red / 255, green / 255, blue / 255, opacity / 255
    if found := _FUNCTION.fullmatch(value):
        return _from_channels(found[1], found[2].replace(",", " ").replace("/", " ").split())
    return (0.0, 0.0, 0.0, 0.0) if _NO_OPACITY.fullmatch(value) else None


def _from_channels(model: str, arguments: list[str]) -> Colour | None:
    channels = [found for argument in arguments if (found := _CHANNEL.fullmatch(argument))]
    if len(channels) != len(arguments) or len(channels) not in (3, 4):
        return None
    scales = (255, 255, 255, 1) if model == "rgb" else (360, 100, 100, 1)
    first, second, third, opacity, *_ = (
        *(
            min(float(channel[1]) / (100 if channel[2] == "%" else scale), 1.0)
            for channel, scale in zip(channels, scales, strict=False)
        ),
        1.0,
    )
    red, green, blue = (first, second, third) if model == "rgb" else colorsys.hls_to_rgb(first, third, second)
    return red, green, blue, opacity


def is_transparent(colour: Colour | None) -> bool:
    return colour is not None and colour[3] <= _FAINTEST


def blends_in(text: Colour | None, background: Colour | None) -> bool:
    """Whether text of one colour cannot be read on the other. False if either is unknown."""
    if text is None or background is None or background[3] < 1:
        return False
    return all(abs(one - other) <= _FAINTEST for one, other in zip(text[:3], background, strict=False))
