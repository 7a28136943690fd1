"""The server's routes, as the glue and as a careless client use them."""

import base64
import json
import urllib.error
import urllib.request

import psutil
import pytest

import pages
from core import readers
from tests.conftest import header_of
from tests.harness import dashboard


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    path = tmp_path_factory.mktemp("server") / "log"
    with path.open("w") as log, dashboard(log=log) as (address, process):
        yield address, psutil.Process(process.pid)
    assert "Traceback" not in path.read_text()


@pytest.fixture
def post(server):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))

    def post(route, sent, data=b""):
        body = (sent if isinstance(sent, bytes) else json.dumps(sent).encode()) + b"\n" + data
        with direct.open(f"{server[0]}/api/{route}", body) as response:
            answer = response.read()
        if route == "page":
            return header_of(answer)
        return [json.loads(event[6:]) for event in answer.split(b"\n\n") if event]

    return post


def at(link, **more):
    return {"page": link.partition("?")[0], "held": {"link": link}, **more}


@pytest.mark.parametrize("name", pages.NAMES)
def test_a_link_opens_its_page(post, name):
    markup = post("page", at(f"{name}?seeed=2"))["markup"]
    assert f"<h1>{pages.load(name).title}</h1>" in markup
    assert "“seeed” is no setting" in markup


def test_a_request_that_is_sent_twice_counts_once(post):
    sent = at("coin?view=steps", edits=[{"press": "action:+ heads"}] * 2)
    first, again = post("page", sent), post("page", sent)
    assert first == again
    assert "9 heads in 12 flips" in first["markup"]


@pytest.mark.parametrize(
    "sent",
    [
        b"",
        b"[1]",
        b"[" * 100_000,
        {"page": "coin"},
        at("coin", edits=[{}]),
        at("coin", edits=[{"set": 3}]),
        at("coin", edits=[{"press": "reset"}] * 21),
        {"page": "coin", "held": {"link": "coin?heads=x", "in_force": [1]}},
    ],
    ids=range(8),
)
def test_a_malformed_request_is_refused_in_words(post, sent):
    with pytest.raises(urllib.error.HTTPError) as refusal:
        post("page", sent)
    assert refusal.value.status == 400
    assert b"could not read" in refusal.value.read()


def test_a_file_past_the_limit_is_refused_by_name(post):
    *_, last = post("data", at("coin", answers={}), b"H" * (readers.MAX_BYTES + 1))
    assert "25 MB" in last["table"]


def test_a_saved_chart_comes_after_its_place_in_the_queue(post):
    *waiting, last = post("file", at("die?sixes=99", kind="csv"))
    assert "Working on it" in waiting[-1]["markup"]
    assert b"posterior.mean,0.3125" in base64.b64decode(last["file"]["base64"])


def test_an_upload_that_is_left_at_a_question_is_not_kept(post, server):
    def upload(number):
        content = b"emails,calls,note\n" + f"{number},2,{'x' * 100}\n".encode() * 150_000
        *_, last = post("data", at("counts", answers={}), content)
        assert "data-answers" in last["table"]
        return len(content)

    upload(0)
    before = server[1].memory_info().rss
    sent = sum(upload(number) for number in range(1, 9))
    post("page", at("coin"))
    assert server[1].memory_info().rss - before < sent / 3
