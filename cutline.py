"""Lets a clone be imported as `cutline` with nothing installed, as `streamlit run app.py` needs."""

import runpy
import sys
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path

_spec = spec_from_file_location("cutline", Path(__file__).with_name("__init__.py"))
assert _spec is not None
assert _spec.loader is not None
sys.modules["cutline"] = module_from_spec(_spec)
_spec.loader.exec_module(sys.modules["cutline"])

if __name__ == "__main__":
    runpy.run_module("cutline", run_name="__main__")
