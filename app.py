"""Cutline's entry point: `streamlit run app.py`."""

import streamlit as st

from cutline.ui import server, shell

if __name__ == "__main__":
    # AppTest runs this file as a page's script, with no server.
    shell.run()
else:
    # Streamlit finds this line by reading the file, and then imports it.
    app = st.App(shell.run, lifespan=server.lifespan, middleware=server.MIDDLEWARE)
