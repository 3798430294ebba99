"""Links that open a demo with any of a Spec's options. No link leads to an upload."""

from urllib.parse import urlencode

import streamlit as st

from cutline.analysis.load import load_what_fits
from cutline.analysis.option_text import differences, read_option, write_options
from cutline.analysis.presets import PRESETS
from cutline.analysis.results import Results
from cutline.analysis.spec import ACTION_COSTS, OPTIONS, OUTCOME_COSTS, Spec, option_named
from cutline.demos import DEMOS, Demo
from cutline.metrics.errors import InputError, quote, quote_all

from .session import Session

_FOLLOWED = "links_followed"
# A link's name for an option, where it is not the flag's.
_NAMES = {"positive": "class"}


def is_in_address() -> bool:
    return "demo" in st.query_params


def follow(state: Session) -> None:
    """Apply a link once, so that neither a rerun nor the Back button undoes later choices."""
    asked = {key: st.query_params.get_all(key) for key in st.query_params}
    followed = st.session_state.setdefault(_FOLLOWED, [])
    if not is_in_address() or asked in followed:
        return
    followed.append(asked)
    if (demo := asked["demo"][-1]) not in DEMOS:
        state.problem = f"There is no demo {quote(demo)}. Choose from {quote_all(DEMOS)}."
        return
    spec, faults = _read(asked, DEMOS[demo])
    attempt = load_what_fits(spec, state.datasets[demo], OPTIONS, defaults=DEMOS[demo].opening)
    faults += attempt.dropped
    if isinstance(attempt.outcome, InputError):
        faults.append(str(attempt.outcome))
    state.selection.saved.pop(demo, None)
    state.open(demo, attempt.spec if isinstance(attempt.outcome, Results) else DEMOS[demo].opening)
    if faults:
        state.problem = f"Part of the link was left out. {' '.join(faults)}"


def _read(asked: dict[str, list[str]], demo: Demo) -> tuple[Spec, list[str]]:
    opening, preset = demo.opening, PRESETS.get(demo.preset or "", {})
    flags, changes, faults = {link: flag for flag, link in _NAMES.items()}, {}, []
    for key, texts in asked.items():
        if (name := option_named(flags.get(key, key))) is not None:
            try:
                changes[name] = read_option(name, texts)
            except InputError as error:
                faults.append(f"Its {key} cannot be used: {error}")
    if changes.keys() & set(OUTCOME_COSTS) and not changes.keys() & set(ACTION_COSTS):
        # One outcome's cost is changed among the preset's others.
        opening = opening.without(*ACTION_COSTS).replace(**preset)
    return opening.replace(**changes), faults


def address(state: Session) -> str | None:
    """Return the link to what is in force, if that is a demo."""
    if state.source not in DEMOS:
        return None
    options = write_options(state.spec, differences(state.spec, DEMOS[state.source].opening))
    query = [("demo", state.source), *((_NAMES.get(flag, flag), text) for flag, text in options)]
    return f"{(st.context.url or '').rstrip('/')}/?{urlencode(query)}"
