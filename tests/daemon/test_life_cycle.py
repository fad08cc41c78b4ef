import asyncio
import json
import os
import resource
import signal
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest

from sidelight.desktop import address_file, control
from sidelight.desktop.release import VERSION
from sidelight.server.address import Address
from sidelight.server.lifetime import Lifetime
from sidelight.store.home import Home
from support.daemon import PATIENCE, Sidelight, bound_by_rights, wait_for


def refuses(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) != 0


@contextmanager
def request_under_way(address, body):
    """The daemon has begun on a page, and waits for its body."""
    head = "POST /v1/pages HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\nAuthorization: Bearer {token}\r\n".format(
        **address
    )
    with (
        socket.create_connection(("127.0.0.1", address["port"]), PATIENCE) as connection,
        connection.makefile("rwb") as stream,
    ):
        connection.sendall(f"{head}Expect: 100-continue\r\nContent-Length: {len(body)}\r\n\r\n".encode())
        assert b"100" in stream.readline() + stream.readline()
        yield stream


def test_an_answered_page_survives_kill_9_and_the_host_mends_what_is_left(sidelight, jaguar):
    first = sidelight.serve().post_page("jaguar", jaguar[:30])
    stale = sidelight.address
    with sidelight.native_port() as port:
        assert port.connect() == {"port": stale["port"], "token": stale["token"], "version": VERSION}
        sidelight.kill()
        assert port.host.wait(PATIENCE) == 0
    # Another program gets the port. It must hear nothing.
    with socket.create_server(("127.0.0.1", stale["port"])) as other, sidelight.native_port() as port:
        assert port.connect()["token"] == sidelight.address["token"] != stale["token"]
        other.setblocking(False)
        with pytest.raises(BlockingIOError):
            other.accept()
    answer = sidelight.post_page("jaguar", jaguar[30:], 2)
    assert (answer["search"], len(answer["results"])) == (first["search"], 60)


def test_browsers_starting_at_once_get_one_daemon(sidelight):
    def connect(_):
        with sidelight.native_port() as port:
            return port.connect()

    sidelight.data.mkdir()
    (sidelight.data / "daemon.json").write_text('{"port": 1, "tok')
    with ThreadPoolExecutor(3) as pool:
        assert {reply["token"] for reply in pool.map(connect, range(3))} == {sidelight.address["token"]}
    second = sidelight.run("serve", check=False)
    assert second.returncode == 1 and "already runs" in second.stderr
    port = sidelight.address["port"]
    assert sidelight.run("stop").stdout == "Stopped the daemon.\n"
    assert sidelight.address is None and refuses(port)
    assert sidelight.run("stop").stdout == "No daemon is running.\n"


def test_an_idle_daemon_leaves_with_its_host_and_comes_back(sidelight):
    with sidelight.native_port() as port:
        address = sidelight.serve("--idle", 5).address
        with request_under_way(address, b"{}"):  # However slowly the host answers, the daemon waits.
            assert port.connect()["token"] == address["token"]
        assert sidelight.process.wait(PATIENCE) == port.host.wait(PATIENCE) == 0
    with sidelight.native_port() as port:
        assert port.connect()["token"] == sidelight.address["token"]


def test_a_request_that_arrives_as_the_daemon_leaves_keeps_it():
    lifetime, events = Lifetime(idle_seconds=0.01), []

    class Announcer:
        def publish(self):
            events.append("listed")

        def withdraw(self):
            events.append("withdrawn")

        def is_superseded(self):
            return False

    async def late_request():
        await lifetime.withdrawn()
        with lifetime.in_use():
            while events[-1] != "listed":
                await asyncio.sleep(0.001)
            await asyncio.sleep(0.05)
            events.append("answered")

    async def both():
        await asyncio.wait_for(asyncio.gather(late_request(), lifetime.run(Announcer())), PATIENCE)

    asyncio.run(both())
    assert [event for event in events if event != "listed"] == ["withdrawn", "answered", "withdrawn"]


def test_a_request_under_way_is_answered_though_the_daemon_is_told_to_stop(sidelight, jaguar):
    sidelight.serve().post_page("warm", jaguar)
    body = json.dumps({"results": jaguar, "engine": "e", "page": 1, "private": False}).encode()
    with request_under_way(sidelight.address, body) as stream:
        sidelight.process.terminate()
        wait_for(lambda: sidelight.address is None)
        stream.write(body)
        stream.flush()
        assert b"200" in stream.readline()
    assert sidelight.process.wait(PATIENCE) == 0
    assert len(sidelight.history()) == 2


def test_a_page_is_stored_though_its_tab_hangs_up(daemon, jaguar):
    body = json.dumps({"results": jaguar, "engine": "e", "page": 1, "private": False}).encode()
    with request_under_way(daemon.address, body) as stream:
        stream.write(body)
    assert wait_for(lambda: daemon.ask("GET", "/v1/searches")["searches"])[0]["results"] == 60


def test_a_lost_daemon_json_comes_back_and_a_lost_folder_ends_the_daemon(sidelight):
    address = sidelight.serve().address
    (sidelight.data / "daemon.json").unlink()
    assert wait_for(lambda: sidelight.address) == address
    sidelight.data.rename(sidelight.home / "trash")
    assert sidelight.process.wait(PATIENCE) == 0


def test_an_upgrade_under_a_running_daemon_is_noticed(home, tmp_path, monkeypatch):
    installed = tmp_path / "py.typed"
    installed.touch()
    monkeypatch.setattr(address_file, "INSTALLED_FILE", installed)
    listed = address_file.AddressFile(home, Address(1, "token", 1, VERSION, 0, "proof"), print)
    assert not listed.is_superseded()
    os.utime(installed, (0, 0))
    assert listed.is_superseded()


@pytest.mark.parametrize("by", ["browser", "setup"])
def test_a_daemon_of_another_version_is_replaced(sidelight, tmp_path, by):
    (tmp_path / "older").mkdir()
    (tmp_path / "older/sitecustomize.py").write_text(
        "from sidelight.desktop import release\nrelease.VERSION = '0.0.1'"
    )
    older = Sidelight(tmp_path)
    older.env["PYTHONPATH"] = str(tmp_path / "older")
    with older:
        assert older.serve().address["version"] == "0.0.1"
        if by == "setup":
            assert "older code" in sidelight.run("setup").stdout and sidelight.address is None
        with sidelight.native_port() as port:
            assert port.connect()["token"] == sidelight.address["token"]
        assert sidelight.address["version"] == VERSION and older.process.wait(PATIENCE) == 0


def test_a_hung_daemon_can_be_stopped(sidelight, monkeypatch):
    monkeypatch.setattr(control, "STATUS_SECONDS", 0.2)
    monkeypatch.setattr(control, "STOP_SECONDS", 0.5)
    os.kill(sidelight.serve().process.pid, signal.SIGSTOP)
    assert control.stop_daemon(Home(sidelight.data))
    assert sidelight.process.wait(PATIENCE) == -signal.SIGKILL


def test_the_host_says_what_to_do_and_goes_on(daemon):
    with daemon.native_port() as port:
        assert "Reload" in port.connect(version="0.0.9")["error"]
        assert "Upgrade Sidelight" in port.connect(version="99.0")["error"]
        assert "Update both" in port.ask(type="dance")["error"]
        assert port.connect(version=f"{VERSION}.1")["port"] == daemon.address["port"]
        assert port.ask(type="workbench")["url"].startswith(
            f"http://127.0.0.1:{daemon.address['port']}/#code="
        )
    assert daemon.ask("GET", "/v1/status")["extension_seen"]


def test_the_host_passes_on_why_the_daemon_cannot_start(sidelight, tmp_path):
    (tmp_path / "aiohttp.py").write_text("raise ImportError('a library is broken')")
    sidelight.env["PYTHONPATH"] = str(tmp_path)
    with sidelight.native_port() as port:
        error = port.connect()["error"]
    assert "a library is broken" in error and "sidelight doctor" in error and "\n" not in error


needs_prlimit = pytest.mark.skipif(
    not hasattr(resource, "prlimit"), reason="limits another process's files, as only Linux can"
)


@needs_prlimit
def test_on_a_full_disk_pages_still_join_and_are_saved_once_there_is_room(sidelight, jaguar):
    sidelight.serve(stderr=subprocess.DEVNULL).post_page("jaguar", jaguar[:10])
    unlimited = resource.prlimit(sidelight.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(sidelight.process.pid, resource.RLIMIT_FSIZE, (0, unlimited[1]))
    for page in (2, 3):
        answer = sidelight.post_page("jaguar", jaguar[page * 10 - 10 : page * 10], page)
        assert len(answer["results"]) == page * 10 and answer["clusters"]
        assert not answer["saved"] and "Nothing was saved" in answer["warning"]
    resource.prlimit(sidelight.process.pid, resource.RLIMIT_FSIZE, unlimited)
    assert sidelight.post_page("jaguar", jaguar[30:40], 4)["saved"]
    assert [len(search["results"]) for search in sidelight.history()] == [40]


@needs_prlimit
def test_on_a_full_disk_what_was_stored_is_still_listed(sidelight, jaguar):
    sidelight.serve(stderr=subprocess.DEVNULL).post_page("jaguar", jaguar[:10])
    _, ceiling = resource.prlimit(sidelight.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(sidelight.process.pid, resource.RLIMIT_FSIZE, (0, ceiling))
    assert not sidelight.post_page("jaguar cars", jaguar[10:20])["saved"]
    listed = sidelight.ask("GET", "/v1/searches")
    assert [search["query"] for search in listed["searches"]] == ["jaguar"]
    assert "damage" not in listed


def test_with_a_read_only_folder_the_browser_still_gets_clusters(tmp_path, jaguar):
    with Sidelight(tmp_path, [*bound_by_rights(), sys.executable]) as sidelight:
        sidelight.data.mkdir(mode=0o500)
        with sidelight.native_port() as port:
            address = port.connect()
            sidelight.post_page("jaguar", jaguar[:30], 1, address)
            answer = sidelight.post_page("jaguar", jaguar[30:], 2, address)
        assert len(answer["results"]) == 60 and answer["clusters"]
        assert not answer["saved"] and "Nothing was saved" in answer["warning"]
        assert list(sidelight.data.iterdir()) == []
        wait_for(lambda: refuses(address["port"]))  # Nobody else could find it, so it goes with its host.
