import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from using_pages import state, upload, words

from cutline.analysis.dataset import Dataset, Provenance
from cutline.analysis.load import load
from cutline.analysis.spec import Spec
from cutline.metrics import InputError
from cutline.metrics.core.cache import cached_property
from cutline.readers import limits
from cutline.ui.state import queue, store
from cutline.ui.views import notices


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
        assert "it removed" not in words(app)
        upload(app, "actual,score\n1,0.9\n0,0.3\n", f"{number}.csv")
    assert "keeps 3 uploads for each browser, so it removed “0.csv”" in words(app)
    assert [state(app).titles[key] for key in state(app).uploads] == ["1.csv", "2.csv", "3.csv"]


def test_a_visitor_whose_upload_has_gone_is_told(app):
    upload(app, "actual,score\n1,0.9\n0,0.3\n")
    store.uploads().remove(state(app).visitor.id, *state(app).uploads)
    assert "Your file is no longer in memory" in words(app.run())
    assert state(app).selection.source == "imbalanced"


def test_so_is_one_whose_upload_goes_while_the_page_is_drawn(app, monkeypatch):
    upload(app, "actual,score\n1,0.9\n0,0.3\n")

    def evict_afterwards(session, show=notices.show, **where):
        show(session, **where)
        store.uploads().remove(session.visitor.id, *session.uploads)

    monkeypatch.setattr(notices, "show", evict_afterwards)
    assert "Your file is no longer in memory" in words(app.run())


def test_an_upload_is_charged_what_it_holds_and_sheds_old_readings_first():
    rows = "actual,score\n" + "".join(f"{n % 3 // 2},0.{n}\n" for n in range(100_000))
    held = Dataset(Provenance("file"), rows.encode())
    load(Spec(), held)
    size = held.size
    assert len(rows) + 100_000 * 16 < size < len(rows) + 100_000 * 90
    uploads = store.Uploads(most_bytes=size + 100_000)
    uploads.add("b", dataset(100))
    key = uploads.add("a", held)
    load(Spec(positive="1"), held)
    assert held.size > size + 100_000
    uploads.keep("a", key)
    assert [len(uploads.of(visitor)) for visitor in "ab"] == [1, 1]


def test_a_reading_makes_its_room_first_unless_it_could_never_fit(app):
    uploads = store.uploads()
    uploads.add("a", first := dataset(100))
    uploads.add("b", dataset(100))
    with queue.turn_to_read(), pytest.raises(InputError, match="memory"):
        limits.reserve(store.MOST_BYTES)
    assert uploads.size == 200
    with queue.turn_to_read(again=first):
        limits.reserve(int(1.1 * store.MOST_BYTES / 3) - 50)
    assert [len(uploads.of(visitor)) for visitor in "ab"] == [1, 0]


def test_large_readings_take_turns_and_small_ones_do_not_wait(app):
    done = []

    def read(size):
        with queue.turn_to_read():
            limits.reserve(size)
            done.append(size)

    small, large = (threading.Thread(target=read, args=(size,)) for size in (10, 10**8))
    with queue.turn_to_read():
        limits.reserve(10**8)
        large.start()
        small.start()
        small.join(60)
        large.join(0.3)
        assert done == [10]
    large.join(60)
    assert done == [10, 10**8]


def test_an_upload_waits_at_the_door_until_an_earlier_one_is_read():
    door, inside = queue.Door(most=3 * 10**6), []

    async def arrive(size):
        async with door.arriving(size):
            inside.append(size)

    async def visitors():
        await arrive(2_000_100)
        waiting = asyncio.create_task(arrive(2_000_200))
        with door.reading(2_000_000):
            await arrive(500)
            await asyncio.sleep(0.2)
            assert inside == [2_000_100, 500]
        await asyncio.wait_for(waiting, 20)

    with ThreadPoolExecutor() as thread:
        thread.submit(asyncio.run, visitors()).result()
    assert inside == [2_000_100, 500, 2_000_200]


def test_a_slow_result_keeps_nobody_else_waiting():
    started, finish = threading.Event(), threading.Event()

    class Page:
        def __init__(self, is_slow):
            self.is_slow = is_slow

        @cached_property
        def result(self):
            started.set()
            return finish.wait(20) if self.is_slow else finish.set()

    with ThreadPoolExecutor() as thread:
        slow = thread.submit(lambda: Page(True).result)
        started.wait(20)
        assert Page(False).result is None
        assert slow.result()
