"""A slow network between the browser and a server on this machine."""

import asyncio
import socket
import threading
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit


@contextmanager
def delayed(address, round_trip):
    """Gives an address that leads to the same server, `round_trip` seconds away."""
    loop, stop = asyncio.new_event_loop(), asyncio.Event()
    ends = []

    async def carry(reader, writer):
        on_the_way = asyncio.Queue()

        async def deliver():
            while True:
                due, chunk = await on_the_way.get()
                await asyncio.sleep(due - loop.time())
                if not chunk or writer.is_closing():
                    return writer.close()
                writer.write(chunk)

        delivery = asyncio.create_task(deliver())
        with suppress(OSError):
            while chunk := await reader.read(2**16):
                on_the_way.put_nowait((loop.time() + round_trip / 2, chunk))
        on_the_way.put_nowait((0, b""))
        await delivery

    async def join(from_browser, to_browser):
        ends.append(to_browser)
        from_server, to_server = await asyncio.open_connection("127.0.0.1", urlsplit(address).port)
        ends.append(to_server)
        await asyncio.gather(carry(from_browser, to_server), carry(from_server, to_browser))

    async def serve():
        server = await asyncio.start_server(join, sock=listener)
        await stop.wait()
        server.close()
        while others := asyncio.all_tasks() - {asyncio.current_task()}:
            for end in ends:
                end.transport.abort()
            await asyncio.wait(others, timeout=0.1)

    listener = socket.create_server(("127.0.0.1", 0))
    thread = threading.Thread(target=loop.run_until_complete, args=(serve(),))
    thread.start()
    try:
        yield f"http://127.0.0.1:{listener.getsockname()[1]}"
    finally:
        loop.call_soon_threadsafe(stop.set)
        thread.join()
        loop.close()
