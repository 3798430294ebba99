"""The peer of an upload: a Streamlit page that reads the file with pandas and plots one chart."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go
import streamlit as st

if file := st.file_uploader("Predictions"):
    counts, edges = np.histogram(pd.read_csv(file)["score"], bins=50)
    st.plotly_chart(go.Figure(go.Bar(x=edges, y=counts)))
elif "chart" in st.query_params:
    st.plotly_chart(go.Figure(go.Bar(y=[1, 3, 2])))
