"""The page and the command write the same decisions."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import streamlit as st
from using_pages import open_page, state, upload

from cutline.cli.main import run

SCORES = np.linspace(0.01, 0.99, 50).round(2)
NEW = pd.DataFrame({"name": [f"Zoë {n}" for n in range(50)], "score": SCORES})
KNOWN = NEW.assign(y=(SCORES > 0.6) ^ (np.arange(50) % 7 == 0))
UPLOADS = {
    ".csv": ("text/csv", NEW.to_csv(index=False, sep=";", decimal=",").encode("cp1252")),
    ".tsv": ("text/tab-separated-values", NEW.to_csv(index=False, sep="\t").encode("utf-16")),
    ".parquet": ("application/vnd.apache.parquet", NEW.to_parquet()),
}


@pytest.mark.parametrize("suffix", UPLOADS)
def test_the_download_is_what_the_command_writes(app, monkeypatch, tmp_path, suffix):
    monkeypatch.chdir(tmp_path)
    kind, content = UPLOADS[suffix]
    Path("known.csv").write_bytes(known := KNOWN.to_csv(index=False).encode())
    Path(name := f"new{suffix}").write_bytes(content)
    assert run(["evaluate", "known.csv", "--threshold", "0.3", "--save", "a.json"]) == 0
    assert run(["apply", name, "--analysis", "a.json", "-o", f"out{suffix}"]) == 0

    offered = {}
    monkeypatch.setattr(
        st, "download_button", lambda label, data, **how: offered.update({label: (data, how)})
    )
    state(upload(app, known)).threshold = 0.3
    open_page(upload(app, content, name), "data")
    make, how = offered["Download the decisions"]
    assert (how["file_name"], how["mime"]) == (f"decisions{suffix}", kind)
    assert make() == Path(f"out{suffix}").read_bytes()
