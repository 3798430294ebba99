"""Fonts that have a figure's characters, and text wrapped to fit."""

import html
import re
import unicodedata
from bisect import bisect_left
from collections.abc import Callable
from contextlib import suppress

from matplotlib import font_manager
from matplotlib.ft2font import FT2Font

from cutline.metrics.errors import printable

USUAL_FONTS = ["Arial", "Helvetica", "Liberation Sans", "DejaVu Sans"]
_LONGEST_LINE = 400


def unescaped(text: str | None) -> str:
    """Return what Plotly would show of a text."""
    lines = re.sub("</?b>", "", text or "").split("<br>")
    return "\n".join(printable(html.unescape(line)) for line in lines)


def fonts_for(text: str) -> tuple[list[str], str]:
    """Return the families to write a text in, and any characters that no installed font has."""
    families, missing = ["sans-serif", "DejaVu Sans"], {c for c in text if c.isprintable()}
    for family in families:
        missing -= _covered(font_manager.get_font(font_manager.findfont(_of(family))), missing)
    # Matplotlib's own list would lack a font that was installed after its first run.
    for path in sorted(font_manager.findSystemFonts(), key=_preference) if missing else ():
        with suppress(OSError, RuntimeError, ValueError):
            font = FT2Font(path)
            if font.scalable and not font.num_fixed_sizes and (found := _covered(font, missing)):
                if all(each.fname != path for each in font_manager.fontManager.ttflist):
                    font_manager.fontManager.addfont(path)
                families, missing = [*families, font.family_name], missing - found
        if not missing:
            break
    return families, "".join(sorted(missing))


def is_truetype(family: str) -> bool:
    """Return whether a font has TrueType outlines, the only ones that a PDF can embed as such."""
    profile = font_manager.get_font(font_manager.findfont(_of(family))).get_sfnt_table("maxp")
    return profile is not None and profile["version"][0] == 1


def _of(family: str) -> font_manager.FontProperties:
    return font_manager.FontProperties(family=[family])


def _covered(font: FT2Font, characters: set[str]) -> set[str]:
    is_stand_in = re.search("(?i)last ?resort|emoji", font.family_name)
    return set() if is_stand_in else {c for c in characters if font.get_char_index(ord(c))}


def _preference(path: str) -> tuple[bool, bool, str]:
    return "sans" not in path.lower(), bool(re.search("(?i)bold|italic|light|mono", path)), path


def wrapped(text: str, room: float, measure: Callable[[str], float]) -> str:
    """Break a text into lines that fit, if it can at a late comma, a bracket or a space.

    >>> print(wrapped("a long name (95% CI 0.1 to 0.2) abcdefghijklmnopqrstuvwxyz", 20, len))
    a long name
    (95% CI 0.1 to 0.2)
    abcdefghijklmnopqrst
    uvwxyz
    """
    lines = []
    for rest in text.split("\n"):
        while len(rest) > 1 and (len(rest) > _LONGEST_LINE or measure(rest) > room):
            ends = range(1, min(len(rest), _LONGEST_LINE))
            fits = max(bisect_left(ends, True, key=lambda n: measure(rest[:n]) > room), 1)
            start = rest[: fits + 1]
            opened = re.search(r"(?<=,) [^,()]{0,24}$| \([^()]*$", start)
            end = opened.start() if opened and opened.start() else start.rfind(" ")
            end = end if end > 0 else fits
            lines.append(rest[:end])
            rest = rest[end:].lstrip()
        lines.append(rest)
    return "\n".join(lines)


def from_the_left(text: str) -> str:
    """Keep a name in Arabic or Hebrew from turning its whole line round."""
    is_mixed = {"R", "AL"} & {*map(unicodedata.bidirectional, text)}
    return re.sub("(?m)^", "\u200e", text) if is_mixed else text
