import json
from contextlib import closing

import pytest

from sidelight.server.workbench_routes import WORKBENCH
from sidelight.store.history import History
from sidelight.store.home import Home
from support.daemon import Sidelight


@pytest.fixture(scope="session")
def jaguar():
    """Sixty results, without ranks."""
    results = json.loads((WORKBENCH / "sample.json").read_bytes())["results"]
    return [{key: value for key, value in result.items() if key != "rank"} for result in results]


@pytest.fixture
def sidelight(tmp_path):
    with Sidelight(tmp_path) as fresh:
        yield fresh


@pytest.fixture(scope="session")
def _running(tmp_path_factory):
    with Sidelight(tmp_path_factory.mktemp("running")) as running:
        yield running.serve()


@pytest.fixture
def daemon(_running):
    """One daemon for many tests, since each start takes seconds. It holds no search."""
    _running.ask("DELETE", "/v1/searches")
    _running.ask("PUT", "/v1/settings", {"retention_days": 30, "remember_opened": True})
    return _running


@pytest.fixture
def home(tmp_path):
    return Home(tmp_path / "data")


@pytest.fixture
def history(home):
    with closing(History(home)) as opened:
        yield opened
