"""A simulated student, who speaks Streamlit's websocket protocol as its front end does."""

import asyncio
import json
import random
import time

from streamlit.components.v2.bidi_component.main import _make_trigger_id
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ClientState_pb2 import ClientState
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection

from tests.browser.gestures import EXAMPLES

_PATIENCE = 20


class Student:
    def __init__(self, socket: ClientConnection, rng: random.Random) -> None:
        self.socket, self.rng = socket, rng
        self.cached: set[str] = set()
        self.pages: dict[str, str] = {}
        self.page = self.query = self.control = self.fragment = ""
        self.header: dict[str, object] = {}
        self.edits = 0

    def _hear(self, message: ForwardMsg) -> None:
        element = message.delta.new_element
        if message.metadata.cacheable:
            self.cached.add(message.hash)
        if message.HasField("page_info_changed"):
            self.query = message.page_info_changed.query_string
        elif message.HasField("navigation"):
            self.pages = {p.url_pathname: p.page_script_hash for p in message.navigation.app_pages}
        elif element.HasField("exception"):
            raise RuntimeError("the page failed")
        elif element.HasField("slider"):
            self.control = self.control or element.slider.id
        elif packet := element.bidi_component.bytes:
            self.control, self.fragment = element.bidi_component.id, message.delta.fragment_id
            self.header = json.loads(packet[4 : 4 + int.from_bytes(packet[:4], "little")])

    async def _ask(self, state: ClientState) -> float:
        """The seconds until the run has finished."""
        state.page_name, state.query_string = self.page, self.query
        state.page_script_hash = self.pages.get(self.page, "")
        state.cached_message_hashes.extend(self.cached)
        start = time.perf_counter()
        async with asyncio.timeout(_PATIENCE):
            await self.socket.send(BackMsg(rerun_script=state).SerializeToString())
            while True:
                self._hear(message := ForwardMsg.FromString(await self.socket.recv(decode=False)))
                finished = message.HasField("script_finished")
                if finished and message.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN:
                    return time.perf_counter() - start

    async def open(self, page: str, query: str = "") -> float:
        self.page, self.query = page, query
        return await self._ask(ClientState())

    async def wander(self) -> float:
        """To another example; on a site of one page, that page again."""
        return await self.open(self.rng.choice(EXAMPLES) if self.header else "")

    async def slide(self) -> float:
        state, value = ClientState(fragment_id=self.fragment), self.rng.randint(1, 99) / 100
        if not self.header:
            state.widget_states.widgets.add(id=self.control).double_array_value.data.append(value)
            return await self._ask(state)
        self.edits += 1
        name = {"medical": "prevalence", "sampling": "seed"}.get(self.page, "prior_mean")
        stop = f"{value * {'counts': 10, 'measurement': 200, 'sampling': 100}.get(self.page, 1):g}"
        edits = {"page": self.page, "edits": [{"n": self.edits, "name": name, "stop": stop}]}
        trigger = state.widget_states.widgets.add(id=_make_trigger_id(self.control, "events"))
        trigger.json_trigger_value = json.dumps([{"event": "edits", "value": edits}])
        elapsed = await self._ask(state)
        if self.header["acknowledged"] != self.edits or f"{name}={stop}&" not in f"{self.query}&":
            raise RuntimeError("the answer is not to this student's own edit")
        return elapsed
