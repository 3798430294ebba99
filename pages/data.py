"""Data: bring a file, and check or correct how it was read."""

import streamlit as st

from cutline.demos import EXAMPLE_FILE
from cutline.ui import shell
from cutline.ui.state import store
from cutline.ui.state.editing import Editing
from cutline.ui.views import check_columns, data_summary, labelling, role_controls, uploader

state = shell.enter()
editing = Editing.of(state)


def bring_a_file() -> None:
    drop, guide = st.container(border=True).columns(2, gap="medium")
    with drop:
        uploader.file_input("Drop a CSV, Excel, Parquet or JSON file here, or a saved analysis")
        st.caption(
            f"Your last {store.MOST_UPLOADS_EACH} uploads stay in the memory of the machine that "
            f"runs Cutline, for this browser alone, until they have gone unused for "
            f"{store.KEPT_SECONDS // 3600} hours. Nothing is written to disk or sent elsewhere."
        )
    with guide:
        st.markdown(
            "Give one row for each case, with a column of **true labels** and a column of "
            "**scores** for each model. Predicted classes or a confusion matrix work too. Other "
            "columns are kept, to help you make sense of the mistakes."
        )
        with st.container(horizontal=True):
            uploader.paste_input()
            uploader.counts_input()
            st.download_button(
                "Example file",
                EXAMPLE_FILE.read_bytes,
                file_name="cutline_example.csv",
                mime="text/csv",
                icon=":material/download:",
                on_click="ignore",
            )
            if state.uploads:
                st.button(
                    "Remove my uploads", icon=":material/delete:", on_click=state.remove_uploads
                )


if state.selection.draft is None:
    bring_a_file()
    labelling.show(state)
    data_summary.show_answer(editing)
    st.subheader(check_columns.TITLE, anchor=False)
else:
    check_columns.ask(editing, state.selection.draft)
check_columns.show_first_rows(editing)
role_controls.show(editing)
data_summary.show_reading(editing)
