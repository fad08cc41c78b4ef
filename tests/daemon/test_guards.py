import socket
import stat
import sys
import time
from pathlib import Path

import pytest

from sidelight.server import routes
from sidelight.server.access import CODE_SECONDS, Access

GUARDED = [(route.method, route.path.replace("{id}", "x")) for route in routes.routes] + [
    ("GET", "/v1/status"),
    ("GET", "/v1/watch"),
    ("POST", "/v1/stop"),
    ("POST", "/v1/codes"),
    ("GET", "/v1/unknown"),
]


@pytest.mark.parametrize(
    "authorization", [None, "Bearer", "Bearer wrong", "Bearer é", "Basic {token}", "{token}"]
)
def test_every_route_needs_the_token(daemon, authorization):
    headers = {"Authorization": authorization and authorization.format(**daemon.address)}
    assert {daemon.request(method, path, b"{}", headers)[0] for method, path in GUARDED} == {401}


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "rebound.example:{port}"},
        {"Host": "127.0.0.1"},
        {"Host": "127.0.0.1:{port}.rebound.example"},
        {"Origin": "https://engine.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ],
)
@pytest.mark.parametrize(
    ("method", "path"), [("GET", "/"), ("GET", "/v1/searches"), ("OPTIONS", "/v1/pages")]
)
def test_web_pages_are_refused_even_with_the_token(daemon, method, path, headers):
    filled = {name: value.format(**daemon.address) for name, value in headers.items()}
    assert daemon.request(method, path, headers=filled)[0] == 403


@pytest.mark.parametrize(
    "origin", ["chrome-extension://abc", "moz-extension://1-2", "http://127.0.0.1:{port}"]
)
def test_extensions_and_the_workbench_are_let_in(daemon, origin):
    assert daemon.request("GET", "/v1/status", headers={"Origin": origin.format(**daemon.address)})[0] == 200


@pytest.mark.parametrize("path", ["/workbench/sample.json", "/v1/searches"])
def test_nothing_may_be_cached_framed_or_shared(daemon, path):
    port, token = daemon.address["port"], daemon.address["token"]
    with socket.create_connection(("127.0.0.1", port)) as connection:
        connection.sendall(f"HEAD {path} HTTP/1.0\r\nHost: 127.0.0.1:{port}\r\n".encode())
        connection.sendall(f"Authorization: Bearer {token}\r\n\r\n".encode())
        headers = connection.makefile().read().lower()
    assert " 200 " in headers and "no-store" in headers and "frame-ancestors 'none'" in headers
    assert "access-control" not in headers


@pytest.mark.parametrize(
    "path",
    [
        "/workbench/../workbench/sample.json",
        "/workbench/%2e%2e/workbench/sample.json",
        "/extension/view/..%2fmanifest.json",
        "/extension/manifest.json",
        "/workbench/",
        f"/workbench/{'x' * 300}.js",
    ],
)
def test_only_the_workbench_s_files_are_served(daemon, path):
    assert daemon.request("GET", path)[0] == 404


def test_a_code_buys_the_token_once(daemon):
    url = daemon.workbench_url()
    assert daemon.address["token"] not in url
    offer = {"code": url.partition("/#code=")[2]}
    anonymous = {"Authorization": None}
    assert daemon.request("POST", "/v1/session", {"code": "guess"}, anonymous)[0] == 401
    assert daemon.request("POST", "/v1/session", offer, anonymous) == (
        200,
        {"token": daemon.address["token"]},
    )
    assert daemon.request("POST", "/v1/session", offer, anonymous)[0] == 401
    status, reply = daemon.request("POST", "/v1/session", {"code": "x" * 5000}, anonymous)
    assert status == 413 and "1,000 bytes" in reply["error"]


def test_an_unused_code_lapses(monkeypatch):
    access = Access("token")
    code, later = access.new_code(), time.time() + CODE_SECONDS + 1
    monkeypatch.setattr(time, "time", lambda: later)
    assert access.trade(code, lambda: True) is None


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_it_listens_on_loopback_only(daemon):
    process = Path(f"/proc/{daemon.process.pid}")
    rows = [row.split() for table in process.glob("net/tcp*") for row in table.read_text().splitlines()[1:]]
    port = f":{daemon.address['port']:04X}"
    assert [row[1] for row in rows if row[3] == "0A" and row[1].endswith(port)] == [f"0100007F{port}"]


def test_the_data_folder_is_the_user_s_alone(sidelight):
    sidelight.data.mkdir()
    sidelight.data.chmod(0o777)
    sidelight.serve(umask=0).post_page("otter", [{"title": "Otter"}])
    rights = {path.name: stat.S_IMODE(path.stat().st_mode) for path in sidelight.data.iterdir()}
    assert rights.keys() >= {"daemon.json", "history.sqlite3", "history.sqlite3-wal"}
    assert set(rights.values()) == {0o600}
    assert stat.S_IMODE(sidelight.data.stat().st_mode) == 0o700
