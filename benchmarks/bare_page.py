"""The peers: a Streamlit page with one line of text, and one that reads a file and plots it."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go
import streamlit as st

if "text" in st.query_params:
    st.markdown("One line of text")
elif file := st.file_uploader("Predictions"):
    counts, edges = np.histogram(pd.read_csv(file)["score"], bins=50)
    st.plotly_chart(go.Figure(go.Bar(x=edges, y=counts)))
