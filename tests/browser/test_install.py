"""Each way to get priorlab onto a machine, in an environment that holds only requirements.txt."""

import json
import shutil
import subprocess
import sys
import zipfile
from contextlib import contextmanager
from email import message_from_bytes
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from tests.harness import ROOT, free_port, running, settle

LINK = "coin?heads=30&flips=40&alpha=5&beta=5"


def call(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, timeout=900)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The working tree, committed or not, as a repository of its own."""
    copy = tmp_path_factory.mktemp("repository")
    names = call("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT)
    for name in names.split("\0"):
        if (ROOT / name).is_file():
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, copy / name)
    author = "-c", "user.name=test", "-c", "user.email=test@example.org"
    call("git", "init", cwd=copy)
    call("git", "add", ".", cwd=copy)
    call("git", *author, "commit", "--no-gpg-sign", "--no-verify", "-m", "Copy", cwd=copy)
    return copy


@pytest.fixture(scope="module")
def programs(repository, tmp_path_factory):
    """The folder of programs of the clean environment."""
    home = tmp_path_factory.mktemp("environment")
    call(sys.executable, "-m", "venv", home, cwd=home)
    call(home / "bin/pip", "install", "--no-compile", "-r", "requirements.txt", cwd=repository)
    yield home / "bin"
    shutil.rmtree(home)


@pytest.fixture(scope="module")
def wheel(repository, tmp_path_factory):
    """Built from the source archive, so that the archive is known to be whole too."""
    built = tmp_path_factory.mktemp("dist")
    call(sys.executable, "-m", "build", "--outdir", built, cwd=repository)
    return next(built.glob("*.whl"))


@contextmanager
def installed(source, programs):
    call(programs / "pip", "install", source, cwd=programs)
    try:
        yield programs / "priorlab"
    finally:
        call(programs / "pip", "uninstall", "--yes", "priorlab", cwd=programs)


def assert_works(page):
    """On LINK, the posterior is Beta(35, 15)."""
    mean = page.locator("#page dd b").first
    assert mean.inner_text() == "0.700"
    page.fill("#box-heads", "35")
    page.press("#box-heads", "Enter")
    settle(page)
    assert mean.inner_text() == "0.800"
    assert "heads=35" in page.url
    # The Deploy button shows unless .streamlit/config.toml was found.
    assert not page.get_by_test_id("stAppDeployButton").count()


def test_streamlit_run_answers_a_deep_link_on_a_cold_server(programs, repository, visit):
    port = free_port()
    command = [programs / "streamlit", "run", "app.py", "--server.port", str(port)]
    with running(command, port, cwd=repository):
        page = visit(f"http://127.0.0.1:{port}/{LINK}")
        assert_works(page)
        page.get_by_role("link", name="Die", exact=True).click()
        page.locator("#page h1", has_text="Die").wait_for()


def test_the_wheel_holds_the_product_under_one_name(wheel, repository):
    with zipfile.ZipFile(wheel) as archive:
        names = {name for name in archive.namelist() if ".dist-info/" not in name}
        about = next(name for name in archive.namelist() if name.endswith("/METADATA"))
        needs = message_from_bytes(archive.read(about)).get_all("Requires-Dist")
    parts = "app.py", "launcher.py", "core", "pages", ".streamlit/config.toml"
    product = call("git", "ls-files", *parts, cwd=repository).splitlines()
    assert names == {f"priorlab/{name}" for name in product}
    lines = (repository / "requirements.txt").read_text().splitlines()
    listed = [line for line in lines if line and not line.startswith("#")]
    assert set(map(Requirement, needs)) == set(map(Requirement, listed))


@pytest.mark.parametrize("origin", ["wheel", "git"])
def test_the_installed_command_serves_and_exports(origin, programs, request, visit, tmp_path):
    if origin == "wheel":
        source = request.getfixturevalue("wheel")
    else:
        source = f"git+{request.getfixturevalue('repository').as_uri()}"
    port = free_port()
    with installed(source, programs) as priorlab:
        report = json.loads(call(priorlab, "export", LINK, cwd=tmp_path))
        assert report["posterior"]["mean"] == pytest.approx(0.7)
        call(priorlab, "export", LINK, "-o", "coin.png", cwd=tmp_path)
        assert (tmp_path / "coin.png").read_bytes().startswith(b"\x89PNG")
        with running([priorlab, "--port", str(port)], port, cwd=tmp_path):
            assert_works(visit(f"http://127.0.0.1:{port}/{LINK}"))


def test_run_exports_from_any_directory(programs, repository, tmp_path):
    clone = Path(shutil.copytree(repository, tmp_path / "a clone"))
    (clone / ".venv").symlink_to(programs.parent)
    (tmp_path / "flips.txt").write_text("H T H H")
    command = "a clone/run", "export", "coin?alpha=1&beta=1", "--data", "flips.txt"
    assert json.loads(call(*command, cwd=tmp_path))["posterior"]["mean"] == pytest.approx(4 / 6)

    with (clone / "requirements.txt").open("a") as requirements:
        requirements.write("# changed\n")
    for installs in (True, False):
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
        assert ("Installing" in done.stderr) == installs


def test_run_explains_an_old_python(repository, tmp_path, monkeypatch):
    old = tmp_path / "python"
    old.write_text('#!/bin/sh\n[ "$1" = --version ] && echo Python 3.9.2\n')
    old.chmod(0o755)
    monkeypatch.setenv("PYTHON", str(old))
    done = subprocess.run([repository / "run"], capture_output=True, text=True, timeout=60)
    assert done.returncode == 1
    assert "needs Python 3.11 or newer, and found Python 3.9.2" in done.stderr
