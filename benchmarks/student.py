"""A simulated student, who talks to the server as a browser does."""

import asyncio
import json
import random
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from aiohttp import ClientSession, ClientTimeout, ClientWebSocketResponse, TCPConnector
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ClientState_pb2 import ClientState
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

from tests.browser.gestures import EXAMPLES

_PATIENCE = 20


class Student:
    """Of priorlab if a page is named; otherwise of the plain baseline, which has one page."""

    def __init__(
        self, http: ClientSession, socket: ClientWebSocketResponse, rng: random.Random
    ) -> None:
        self.http, self.socket, self.rng = http, socket, rng
        self.cached: set[str] = set()
        self.page = self.slider = ""
        self.held: dict[str, Any] = {}

    async def _run_script(self, state: ClientState) -> None:
        state.page_name = self.page
        state.cached_message_hashes.extend(self.cached)
        async with asyncio.timeout(_PATIENCE):
            await self.socket.send_bytes(BackMsg(rerun_script=state).SerializeToString())
            while True:
                message = ForwardMsg.FromString(await self.socket.receive_bytes())
                element = message.delta.new_element
                if message.metadata.cacheable:
                    self.cached.add(message.hash)
                if element.HasField("exception"):
                    raise RuntimeError("the page failed")
                self.slider = self.slider or element.slider.id
                finished = message.HasField("script_finished")
                if finished and message.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN:
                    return

    async def post(self, route: str, data: bytes = b"", **more: Any) -> bytes:
        line = json.dumps({"page": self.page, "held": self.held, **more}).encode()
        async with self.http.post(f"/api/{route}", data=line + b"\n" + data) as response:
            return await response.read()

    async def _show(self, *edits: dict[str, str]) -> None:
        async with asyncio.timeout(_PATIENCE):
            packet = await self.post("page", edits=edits)
        self.held = json.loads(packet[4 : 4 + int.from_bytes(packet[:4], "little")])["held"]

    async def open(self, page: str, query: str = "") -> float:
        """Like each act, it returns the seconds until the whole answer has come."""
        start, self.page, self.held = time.perf_counter(), page, {"link": f"{page}?{query}"}
        await self._run_script(ClientState())
        if page:
            await self._show()
        return time.perf_counter() - start

    async def wander(self) -> float:
        """To another example; on a site of one page, that page again."""
        if not self.page:
            return await self.open("")
        start, self.page = time.perf_counter(), self.rng.choice(EXAMPLES)
        self.held = {"link": self.page}
        await self._show()
        return time.perf_counter() - start

    async def slide(self) -> float:
        start, value = time.perf_counter(), self.rng.randint(1, 99) / 100
        if not self.page:
            state = ClientState()
            state.widget_states.widgets.add(id=self.slider).double_array_value.data.append(value)
            await self._run_script(state)
            return time.perf_counter() - start
        name = {"medical": "prevalence", "sampling": "seed"}.get(self.page, "prior_mean")
        stop = f"{value * {'counts': 10, 'measurement': 200, 'sampling': 100}.get(self.page, 1):g}"
        await self._show({"name": name, "stop": stop})
        if f"{name}={stop}&" not in f"{self.held['link']}&":
            raise RuntimeError("the answer is not to this student's own edit")
        return time.perf_counter() - start


@asynccontextmanager
async def seated(address: str, rng: random.Random) -> AsyncIterator[Student]:
    """With the websocket that Streamlit keeps open, and connections of the student's own."""
    options = {"connector": TCPConnector(keepalive_timeout=4), "timeout": ClientTimeout(total=300)}
    async with (
        ClientSession(address, raise_for_status=True, **options) as http,
        http.ws_connect("/_stcore/stream", protocols=["streamlit"], max_msg_size=0) as socket,
    ):
        student = Student(http, socket, rng)

        # Reading is what answers the server's pings. The baseline's student reads at every act.
        async def stay() -> None:
            while "notice" not in student.held:  # until priorlab has shown a page
                await asyncio.sleep(1)
            async for _ in socket:
                pass

        staying = asyncio.create_task(stay())
        try:
            yield student
        finally:
            staying.cancel()
