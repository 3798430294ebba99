import pytest
from using_pages import state, upload, words

from metrics import InputError
from metrics.analysis.dataset import Dataset, Provenance
from ui.state import store


def dataset(size):
    return Dataset(Provenance("file"), b"x" * size)


def test_the_upload_unused_longest_makes_room():
    uploads = store.Uploads(most_bytes=250)
    first = uploads.add("a", dataset(100))
    uploads.add("b", dataset(100))
    uploads.keep("a", first)
    uploads.add("c", dataset(100))
    assert [len(uploads.of(visitor)) for visitor in "abc"] == [1, 0, 1]
    assert uploads.size == 200


def test_a_file_larger_than_the_store_evicts_nothing():
    uploads = store.Uploads(most_bytes=250)
    uploads.add("a", dataset(100))
    with pytest.raises(InputError, match="memory"):
        uploads.add("b", dataset(251))
    assert len(uploads.of("a")) == 1


def test_unused_uploads_expire():
    now = [0.0]
    uploads = store.Uploads(clock=lambda: now[0])
    uploads.add("a", dataset(1))
    now[0] = store.KEPT_SECONDS + 1
    assert uploads.of("a") == {}


def test_a_visitor_keeps_only_the_latest_uploads(app):
    for number in range(store.MOST_UPLOADS_EACH + 1):
        upload(app, "actual,score\n1,0.9\n0,0.3\n", f"{number}.csv")
    assert [state(app).titles[key] for key in state(app).uploads] == ["1.csv", "2.csv", "3.csv"]


def test_a_visitor_whose_upload_has_gone_is_told(app):
    upload(app, "actual,score\n1,0.9\n0,0.3\n")
    store.uploads().remove(state(app).visitor.id, *state(app).uploads)
    assert "Your file is no longer in memory" in words(app.run())
    assert state(app).selection.source == "imbalanced"
