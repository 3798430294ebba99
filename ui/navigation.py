"""The pages, and how the menu groups them."""

from dataclasses import dataclass

import streamlit as st

from cutline.lessons import CHAPTERS

from . import ASSETS

_FOLDER = ASSETS.parent.parent / "pages"
HOME = "explore"
LEARN = "Learn"
OWN_DATA = "lessons_use_own_data"
*_LESSONS, _GLOSSARY = CHAPTERS.values()


@dataclass(frozen=True)
class Entry:
    """A page of the menu. `name` is both its file and its address."""

    name: str
    title: str
    icon: str
    section: str = ""

    def page(self) -> st.Page:
        return st.Page(
            _FOLDER / f"{self.name}.py",
            title=self.title,
            icon=f":material/{self.icon}:",
            url_path="home" if self.name == HOME else self.name,
            default=self.name == HOME,
        )


ENTRIES = {
    entry.name: entry
    for entry in (
        Entry("explore", "Explore", "tune"),
        Entry("decide", "Decide", "balance"),
        Entry("confirm", "Confirm", "verified"),
        Entry("compare", "Compare", "compare_arrows"),
        Entry("calibration", "Calibration", "straighten"),
        Entry("segments", "Segments", "category"),
        Entry("data", "Data", "table"),
        *(
            Entry(each.page, each.title, f"counter_{number}", LEARN)
            for number, each in enumerate(_LESSONS, 1)
        ),
        Entry(_GLOSSARY.page, _GLOSSARY.title, "menu_book", LEARN),
    )
}


def show_menu() -> tuple[Entry, st.Page]:
    """Draw the menu, and return the page that was asked for."""
    pages = {entry: entry.page() for entry in ENTRIES.values()}
    sections: dict[str, list[st.Page]] = {}
    for entry, page in pages.items():
        sections.setdefault(entry.section, []).append(page)
    # Streamlit serves the default page at / alone, and would say that /explore is not found.
    alias = st.Page(_FOLDER / f"{HOME}.py", url_path=HOME, visibility="hidden")
    sections[""].append(alias)
    chosen = st.navigation(sections, position="top")
    if chosen is alias:
        st.switch_page(
            pages[ENTRIES[HOME]],
            query_params={key: st.query_params.get_all(key) for key in st.query_params},
        )
    return next((entry, page) for entry, page in pages.items() if page is chosen)


def after(name: str) -> Entry | None:
    return dict(zip(ENTRIES, list(ENTRIES.values())[1:], strict=False)).get(name)


def go_to(name: str) -> None:
    st.switch_page(ENTRIES[name].page())


def link(name: str, label: str, *, icon: str = "arrow_forward") -> None:
    page = ENTRIES[name].page()
    st.page_link(page, label=label, icon=f":material/{icon}:", icon_position="right")
