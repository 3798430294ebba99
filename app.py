"""Cutline's entry point: `streamlit run app.py`."""

from cutline.ui import shell

shell.run()
