import re
from functools import reduce
from importlib import import_module

import pytest
from starlette.formparsers import MultiPartParser
from using_pages import upload, words

from cutline.cli.main import run
from cutline.ui import internals
from scripts.driving import ROOT


@pytest.mark.parametrize("name", internals.NEEDED)
def test_without_one_of_them_nothing_starts_and_no_upload_is_taken(app, monkeypatch, capsys, name):
    module, _, path = name.partition(":")
    *owners, last = path.split(".")
    monkeypatch.delattr(reduce(getattr, owners, import_module(module)), last)
    assert f"{name} is gone" in words(app.run())
    assert len(app.file_uploader) == 0
    assert run(["--no-browser"]) == 2
    assert f"{name} is gone" in capsys.readouterr().err


def test_nor_is_one_taken_if_its_downloads_could_not_be_deleted(app, monkeypatch):
    storage = "streamlit.runtime.memory_media_file_storage.MemoryMediaFileStorage"
    monkeypatch.setattr(f"{storage}.delete_file", property(lambda self: self.gone))
    assert "its store of downloads in memory is gone" in words(app.run())
    assert len(app.file_uploader) == 0


def test_an_upload_is_neither_spooled_to_disk_nor_kept_by_streamlit(app, monkeypatch):
    removed = []
    manager = "streamlit.runtime.memory_uploaded_file_manager.MemoryUploadedFileManager"
    monkeypatch.setattr(f"{manager}.remove_file", lambda *ids: removed.append(ids))
    upload(app, "actual,score\n1,0.9\n0,0.3\n")
    assert len(removed) == 1
    assert MultiPartParser.spool_max_size > 200 * 2**20


def test_no_other_module_reaches_into_streamlit():
    # Imports under TYPE_CHECKING are indented, and are never run.
    unpromised = r"starlette\.(?:formparsers|_)|streamlit\.(?!components\.v1 )"
    reaching = re.compile(rf"^(?:from|import) (?:{unpromised})", re.M)
    sources = [path for folder in ("cli", "pages", "ui") for path in (ROOT / folder).rglob("*.py")]
    assert len(sources) > 40
    assert [path.name for path in sources if reaching.search(path.read_text("utf-8"))] == []
