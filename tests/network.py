"""A slow and unreliable network on loopback, and a server behind it that can be restarted."""

import asyncio
import threading
from contextlib import ExitStack, contextmanager, suppress

from tests.harness import dashboard, free_port


class Hosted:
    """A dashboard behind a proxy that delays every byte by half of `round_trip`."""

    def __init__(self, round_trip):
        self.round_trip, self.asleep = round_trip, False
        self.port, self._server = free_port(), ExitStack()

    def start(self):
        _, self.process = self._server.enter_context(dashboard(port=self.port))

    def kill(self):
        self.process.kill()
        self._server.close()

    async def _carry(self, source, target, lost):
        """A connection that was open during a sleep swallows everything, and never closes."""
        loop = asyncio.get_running_loop()
        with suppress(OSError):
            while data := await source.read(2**16):
                if self.asleep:
                    lost.set()
                if not lost.is_set():
                    loop.call_later(self.round_trip / 2, self._write, target, data)
        if not lost.is_set():
            await asyncio.sleep(self.round_trip / 2 + 0.01)
            target.close()

    @staticmethod
    def _write(target, data):
        if not target.is_closing():
            target.write(data)

    async def relay(self, from_browser, to_browser):
        with suppress(OSError, asyncio.CancelledError):
            from_server, to_server = await asyncio.open_connection("127.0.0.1", self.port)
            lost = asyncio.Event()
            await asyncio.gather(
                self._carry(from_browser, to_server, lost),
                self._carry(from_server, to_browser, lost),
            )
        to_browser.close()


@contextmanager
def hosted(round_trip=0.3):
    site, port, done = Hosted(round_trip), free_port(), threading.Event()
    site.address = f"http://127.0.0.1:{port}"

    async def proxy():
        server = await asyncio.start_server(site.relay, "127.0.0.1", port)
        await asyncio.to_thread(done.wait)
        server.close()

    thread = threading.Thread(target=asyncio.run, args=[proxy()])
    thread.start()
    try:
        site.start()
        yield site
    finally:
        done.set()
        thread.join()
        site.kill()
