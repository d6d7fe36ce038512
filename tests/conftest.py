import gc
import os
import shutil
from contextlib import ExitStack, closing

import pytest
from hypothesis import settings
from hypothesis.internal.conjecture import providers

from models import Model
from served import Served
from support import CHROMIUM, PERSON, TRACKER, Folder, Trees
from web import Web

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=100, database=None)
settings.load_profile("seeded")
# Hypothesis also draws the literals of whichever modules are loaded, so examples would depend on the tests' order.
providers._get_local_constants = providers.Constants


def pytest_collection_finish():
    """As in the program itself: collecting garbage at Python's usual pace would take much of the run."""
    gc.freeze()
    gc.set_threshold(100_000)


def pytest_runtest_setup(item):
    if item.get_closest_marker("tex") and not all(map(shutil.which, ("pdflatex", "xelatex", "lualatex"))):
        pytest.skip("needs TeX; scripts/test prints the command that installs it")
    if item.get_closest_marker("browser") and not (CHROMIUM and shutil.which("npm")):
        pytest.skip("needs Chromium and npm; scripts/test prints the command that installs them")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    report = yield
    if report.skipped and os.environ.get("CI") == "true":
        report.outcome, report.longrepr = "failed", f"With CI=true a skip is a failure: {report.longrepr}"
    return report


@pytest.fixture(autouse=True)
def _nothing_of_the_users_own(monkeypatch, tmp_path_factory):
    monkeypatch.delenv("TAILOR_WORKSPACE", raising=False)
    monkeypatch.setenv("TAILOR_CONFIG_DIR", str(tmp_path_factory.mktemp("private")))
    monkeypatch.setenv("XDG_CACHE_HOME", os.environ["TAILOR_CONFIG_DIR"])
    monkeypatch.setenv("PYTHON_KEYRING_BACKEND", "keyring.backends.fail.Keyring")
    for name in ("OPENAI", "ANTHROPIC", "GEMINI", "GOOGLE"):
        monkeypatch.delenv(f"{name}_API_KEY", raising=False)


@pytest.fixture(autouse=True)
def _no_waiting_for_the_disk(monkeypatch):
    """Only a power cut could tell the difference."""
    monkeypatch.setattr(os, "fsync", lambda descriptor: None)


@pytest.fixture
def folder(tmp_path):
    """A workspace with one tracker, built with Typst."""
    return Folder.create(tmp_path / "my workspace", "typst")


@pytest.fixture(scope="session")
def tex_formats(tmp_path_factory):
    """Dumping a preamble takes most of a first build, so workspaces share their formats."""
    return tmp_path_factory.mktemp("formats")


@pytest.fixture
def tex_folder(tmp_path, tex_formats, monkeypatch):
    monkeypatch.setattr("tailor.typeset.engines.tex_formats._MOST_FORMATS", 30)
    return Folder.create(tmp_path / "my workspace", "pdflatex").sharing(tex_formats)


@pytest.fixture(params=["typst", pytest.param("pdflatex", marks=pytest.mark.tex)])
def any_folder(request):
    return request.getfixturevalue("folder" if request.param == "typst" else "tex_folder")


@pytest.fixture
def web(folder):
    """The only web that `folder` can reach."""
    with Web() as mock:
        folder.fetcher = mock.fetcher()
        yield mock


@pytest.fixture
def quarry(folder):
    return Trees(folder)


@pytest.fixture
def as_the_person(folder):
    folder.actor = PERSON


@pytest.fixture
def trusting(folder):
    """An agent's words go straight in, for tests of what happens to them afterwards."""
    folder.trust_agents()


@pytest.fixture
def snapshot(folder):
    return Trees(folder, TRACKER)


@pytest.fixture
def model(folder):
    """Adds a provider to the end of the chain."""
    with ExitStack() as stack:

        def add(*script, name="one", kind="openai"):
            return stack.enter_context(closing(Model(folder, name, kind, script)))

        yield add


@pytest.fixture
def site(folder):
    """`folder`, served in this process."""
    with closing(Served(folder)) as served:
        yield served


@pytest.fixture
def anyio_backend():
    return "asyncio"
