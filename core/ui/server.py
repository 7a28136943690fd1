"""What the glue asks of the server: a page after some edits, a user's data read, a chart saved.

Each request carries all that its answer needs, and there are no cookies. So any replica can answer,
before or after a restart, and inside another site's frame.
"""

import asyncio
import base64
import json
from collections import defaultdict
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass, field
from functools import reduce
from typing import Any

import anyio
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response, StreamingResponse
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles

from core import readers, workers
from core.screens import files
from core.screens.screen import Unanswerable
from core.screens.site import NoSuchPage, Site
from core.ui import memory, network, own_data
from core.ui.assets import GLUE
from core.ui.html import dialog_part
from core.ui.render import render
from core.ui.shell import base_path
from core.ui.visit import Json, Visit

MAX_EDITS = 20
"""In one request. The glue sends more in several."""
MAX_STATE_BYTES = 2**20
MAX_ARRIVING_BYTES = 80 * 2**20
"""Of all the uploads that are on their way at one time."""
MAX_UPLOAD_SECONDS = 300

Waiting = Callable[[int], None]


@contextmanager
def _well_formed() -> Iterator[None]:
    try:
        yield
    except (KeyError, TypeError, ValueError, AttributeError, RecursionError) as error:
        raise HTTPException(
            400, "The server could not read that change. Reload the page."
        ) from error


def _with_progress(job: Callable[[Waiting], Awaitable[Json]]) -> Response:
    """Tells the browser of each new place in a worker's queue, and then the job's outcome."""

    async def events() -> AsyncIterator[str]:
        news: asyncio.Queue[Json | None] = asyncio.Queue()

        def waiting(ahead: int) -> None:
            news.put_nowait({"markup": dialog_part("place_in_queue", ahead)})

        task = asyncio.ensure_future(job(waiting))
        task.add_done_callback(lambda _: news.put_nowait(None))
        try:
            while event := await news.get():
                yield f"data: {json.dumps(event)}\n\n"
            yield f"data: {json.dumps({**task.result(), 'last': True})}\n\n"
        finally:
            task.cancel()  # if the browser has gone, so has the need for the job
            memory.hand_back()

    unbuffered = {"X-Accel-Buffering": "no", "Cache-Control": "no-store"}
    return StreamingResponse(events(), media_type="text/event-stream", headers=unbuffered)


@dataclass
class _Api:
    site: Site
    arriving: int = 0
    lanes: dict[str, anyio.CapacityLimiter] = field(
        default_factory=lambda: defaultdict(lambda: anyio.CapacityLimiter(1))
    )
    """One thread for each page, so that those who run samplers queue only behind each other."""

    async def _received(self, request: Request, most_data: int = 0) -> tuple[Json, bytes]:
        """A request's body is a line of JSON, and after it any data, which stay in memory."""
        body = bytearray()
        counted = 0
        try:
            async with asyncio.timeout(MAX_UPLOAD_SECONDS):
                async for chunk in request.stream():
                    body += chunk
                    if len(body) > MAX_STATE_BYTES + most_data:
                        limit = (most_data or MAX_STATE_BYTES) // 2**20
                        raise HTTPException(
                            413, f"That is more than {limit} MB, which is the limit."
                        )
                    if len(body) > MAX_STATE_BYTES:
                        self.arriving, counted = self.arriving + len(chunk), counted + len(chunk)
                        if self.arriving > MAX_ARRIVING_BYTES:
                            limit = MAX_ARRIVING_BYTES // 2**20
                            busy = f"The server takes {limit} MB of uploads at a time."
                            raise HTTPException(429, f"{busy} Try again in a moment.")
        except (TimeoutError, ClientDisconnect):
            late = (
                f"That took more than {MAX_UPLOAD_SECONDS} seconds to arrive, which is the limit."
            )
            raise HTTPException(408, late) from None
        finally:
            self.arriving -= counted
        with _well_formed():
            end = body.index(b"\n", 0, MAX_STATE_BYTES)
            return dict(json.loads(body[:end])), bytes(memoryview(body)[end + 1 :])

    async def _in_lane(self, sent: Json, work: Callable[[], Any]) -> Any:
        name = sent.get("page")
        lane = self.lanes[str(name) if name in self.site.names else ""]
        return await anyio.to_thread.run_sync(work, limiter=lane)

    def _visit(self, sent: Json) -> Visit:
        with _well_formed():
            visit = Visit.resumed(self.site.page(sent["page"]), sent["held"])
            if len(edits := sent.get("edits", ())) > MAX_EDITS:
                raise ValueError("too many edits")
            return reduce(Visit.after, edits, visit)

    async def page(self, request: Request) -> Response:
        sent, _ = await self._received(request)

        def answer() -> bytes:
            memory.tidy()
            try:
                self.site.page(str(sent.get("page")))
            except NoSuchPage as error:
                start = Visit.resumed(self.site.page(""), {"link": ""})
                return render(self.site, start, trouble=str(error))
            return render(self.site, self._visit(sent), str(sent.get("address")))

        return Response(await self._in_lane(sent, answer), media_type="application/octet-stream")

    async def data(self, request: Request) -> Response:
        sent, content = await self._received(request, readers.MAX_BYTES + 1)
        visit: Visit = await self._in_lane(sent, lambda: self._visit(sent))
        with _well_formed():
            answers = {name: str(answer) for name, answer in sent["answers"].items()}
            source = content.decode() if sent.get("pasted") else content
        if not (intake := visit.page.reads):
            raise HTTPException(400, "This page takes no data.")

        async def job(waiting: Waiting) -> Json:
            try:
                preview = await workers.run(
                    readers.preview, source, intake.wanted, answers, waiting=waiting
                )
            except workers.Refused as error:
                return {"markup": dialog_part("refusal", str(error))}
            return {"markup": "", "table": own_data.as_read(visit, intake, preview, answers)}

        return _with_progress(job)

    async def file(self, request: Request) -> Response:
        sent, _ = await self._received(request)
        visit: Visit = await self._in_lane(sent, lambda: self._visit(sent))
        if (kind := str(sent.get("kind"))) not in (kinds := files.available_kinds()):
            raise HTTPException(400, f"A chart can be saved as {', '.join(kinds)}.")
        name, link = visit.page.name, visit.page.address(visit.on_screen)

        async def job(waiting: Waiting) -> Json:
            try:
                made = await workers.run(
                    files.file_of_link, self.site, name, link, kind, waiting=waiting
                )
            except (Unanswerable, workers.Refused) as error:
                return {"markup": dialog_part("refusal", str(error))}
            saved = {"name": f"priorlab-{name or 'start'}.{kind}", "type": files.KINDS[kind]}
            return {"markup": "", "file": saved | {"base64": base64.b64encode(made).decode()}}

        return _with_progress(job)


class _Revalidated(StaticFiles):
    """Browsers ask before they reuse these, and so never mix the modules of two releases."""

    def file_response(self, *arguments: Any, **options: Any) -> Response:
        response = super().file_response(*arguments, **options)
        # Windows' registry may give .js a type that browsers refuse to run.
        response.headers.update({"Cache-Control": "no-cache", "Content-Type": "text/javascript"})
        return response


def routes(site: Site) -> list[BaseRoute]:
    api, at = _Api(site), f"{base_path()}/api"
    return [
        Route(f"{at}/page", api.page, methods=["POST"]),
        Route(f"{at}/data", api.data, methods=["POST"]),
        Route(f"{at}/file", api.file, methods=["POST"]),
        Mount(f"{at}/glue", _Revalidated(directory=GLUE)),
    ]


@asynccontextmanager
async def lifespan(_: object) -> AsyncIterator[None]:
    network.keep_streamlit_at_home()
    print(network.welcome(), flush=True)
    try:
        yield
    finally:
        workers.close()
