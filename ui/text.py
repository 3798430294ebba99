"""Keeping users' text as text in the many places where Streamlit renders Markdown."""

import re

_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")
# Links, emoji, icons and arrows are found after escapes are resolved, so these are
# broken up with an invisible word joiner.
_FOUND_LATER = re.compile(r"(?i):(?=\S)|@|www(?=\.)|[<>~-](?=[-=>])")
# These mean something only where a line starts with them, or before certain others.
_OPENERS = re.compile(r"^(?=[#>+*_=|-]|\d+[.)])|[\\<&\]]")
# These mean something only in pairs, and an underscore never within a word.
_PAIRED = (r"\*", "`", "~", r"\$", r"(?<![^\W_])_|_(?![^\W_])")


def plain(text: str) -> str:
    joined = _FOUND_LATER.sub("\\g<0>\u2060", " ".join(text.split()))
    return _PUNCTUATION.sub(r"\\\g<0>", joined)


def field_label(text: str) -> str:
    """Return it with as few escapes as can be: a field's accessible name is its label as written.

    Only marks that occur twice are escaped, so nothing may be added to the result.
    """
    label = _OPENERS.sub("\\g<0>\u2060", " ".join(text.split()))
    label = _FOUND_LATER.sub("\\g<0>\u2060", label)
    for mark in _PAIRED:
        if re.findall(mark, label)[1:]:
            label = re.sub(mark, r"\\\g<0>", label)
    return label
