import pytest
import streamlit as st
from streamlit.testing.v1 import AppTest

from cutline.ui.views import component
from scripts.driving import ROOT


@pytest.fixture
def app():
    """The dashboard without a browser, on a server that holds no uploads."""
    st.cache_resource.clear()
    return AppTest.from_file(str(ROOT / "app.py"), default_timeout=60).run()


@pytest.fixture
def shown(monkeypatch):
    """What a browser would be handed: the last live view's payload, and each download by key."""
    handed = {}

    def download(label, data, key=None, original=st.download_button, **options):
        handed[key] = data
        return original(label, data, key=key, **options)

    def mount(module, payload, original=component.mount, **options):
        handed[module] = payload
        original(module, payload, **options)

    monkeypatch.setattr(st, "download_button", download)
    monkeypatch.setattr(component, "mount", mount)
    return handed
