import json
import logging
import shutil
import signal
import socket
import subprocess
import sys
import threading
from functools import partial

import pytest

from sidelight.desktop import control, stored
from sidelight.desktop.client import NoAnswerError
from sidelight.server.log import RedactingFormatter
from sidelight.store.home import Home
from support.daemon import PATIENCE, Sidelight, wait_for
from support.store import on_disk, sql

SECRET = [{"title": f"Zanzibarite cure {n}", "snippet": "Quokkapox remedies"} for n in range(10)]


def traces(daemon):
    return [file for word in ("zanzibarit", "quokkapox", "embarrass") for file in daemon.files_holding(word)]


def test_a_private_search_leaves_no_trace_and_joins_no_other(daemon, jaguar):
    daemon.post_page("embarrassing", SECRET[:5], 1, private=True)
    answer = daemon.post_page("embarrassing", SECRET[5:], 2, private=True)
    assert (len(answer["results"]), answer["saved"], answer.get("warning")) == (10, False, None)
    daemon.post_page("jaguar", jaguar[:10])
    assert [search["query"] for search in daemon.ask("GET", "/v1/searches")["searches"]] == ["jaguar"]
    assert traces(daemon) == []


def test_private_searches_go_with_their_own_browser_only(daemon):
    kinds = [("one:a", True), ("two:a", True), ("one:a", False)]
    for scope, private in kinds:
        daemon.post_page("q", SECRET, 1, scope=scope, private=private)
    daemon.ask("DELETE", "/v1/private?scope_prefix=one")
    pages = [daemon.post_page("q", [], 2, scope=scope, private=private)["pages"] for scope, private in kinds]
    assert pages == [[2], [1, 2], [1, 2]]


def test_private_searches_go_when_the_browser_quits(daemon):
    with daemon.native_port() as port:
        port.connect(profile="one")
        daemon.post_page("q", SECRET, 1, scope="one:a", private=True)
    assert daemon.post_page("q", [], 2, scope="one:a", private=True)["pages"] == [2]


def test_a_new_host_drops_private_searches_from_the_daemon_that_runs(daemon):
    scopes = ["one:a", "two:a"]
    for scope in scopes:
        daemon.post_page("q", SECRET, 1, scope=scope, private=True)
    with daemon.native_port() as port:
        assert port.ask(type="dropPrivate", profile="one") == {}
    pages = [daemon.post_page("q", [], 2, scope=scope, private=True)["pages"] for scope in scopes]
    assert pages == [[2], [1, 2]]


def test_the_page_s_address_and_scope_are_never_stored(daemon):
    daemon.post_page(
        "q", SECRET, scope="searx.example/?token=hunter2", url="https://searx.example/?t=hunter2"
    )
    assert traces(daemon) and daemon.files_holding("hunter2") == []


def test_a_forgotten_search_is_gone_from_every_byte_and_from_the_daemon(daemon, jaguar):
    daemon.post_page("jaguar", jaguar[:10])
    search = daemon.post_page("embarrassing", SECRET)["search"]
    daemon.post_page("jaguar", jaguar[10:20], 2)
    assert traces(daemon)
    daemon.run("forget", search)
    assert traces(daemon) == []
    assert [len(search["results"]) for search in daemon.history()] == [20]
    assert daemon.post_page("embarrassing", [], 2)["results"] == []


def test_forgetting_all_covers_what_is_only_in_memory(daemon):
    for private in (False, True):
        daemon.post_page("embarrassing", SECRET, private=private)
    daemon.run("forget", "--all", "--yes")
    assert traces(daemon) == [] and daemon.history() == []
    for private in (False, True):
        assert daemon.post_page("embarrassing", [], 2, private=private)["results"] == []


def test_forgetting_all_waits_for_a_slow_daemon_or_fails(daemon, monkeypatch):
    path = f"/v1/searches/{daemon.post_page('embarrassing', SECRET, private=True)['search']}"
    wake = threading.Timer(0.3, daemon.process.send_signal, [signal.SIGCONT])
    monkeypatch.setattr(control, "STATUS_SECONDS", 0.1)
    daemon.process.send_signal(signal.SIGSTOP)
    try:
        with monkeypatch.context() as patch, pytest.raises(NoAnswerError):
            patch.setattr(stored, "running_daemon", partial(control.running_daemon, seconds=0.01))
            stored.forget_all(Home(daemon.data))
    finally:
        wake.start()
    stored.forget_all(Home(daemon.data))
    assert daemon.request("GET", path)[0] == 404


@pytest.mark.parametrize("end", ["forget", "expire", "private"])
def test_the_cache_of_words_and_vectors_goes_with_its_search(daemon, jaguar, end):
    """Vectors are no text to look for, so this looks for the cache's own bytes."""
    home = Home(daemon.data)
    daemon.post_page("other", SECRET)
    others = on_disk(home)
    search = daemon.post_page("jaguar", jaguar)["search"]
    ((cache,),) = sql(home, "SELECT cache FROM caches JOIN searches ON search = number WHERE id = ?", search)
    pieces = {cache[at : at + 48] for at in range(0, len(cache) - 48, len(cache) // 100)}
    pieces = {piece for piece in pieces if len(set(piece)) > 16 and piece not in others}

    def pieces_on_disk():
        return list(filter(on_disk(home).__contains__, pieces))

    assert pieces_on_disk()
    if end == "expire":
        sql(home, "UPDATE searches SET started = '2001' || substr(started, 5) WHERE id = ?", search)
        daemon.ask("PUT", "/v1/settings", {"retention_days": 30})
    else:
        daemon.ask("DELETE", f"/v1/searches/{search}")
    if end == "private":
        assert daemon.post_page("jaguar", jaguar, private=True)["clusters"]
    assert pieces_on_disk() == [] and sql(home, "SELECT count(*) FROM caches") == [(1,)]


def test_keeping_nothing_erases_and_still_joins_pages(daemon):
    daemon.post_page("embarrassing", SECRET)
    assert daemon.run("retention", 0).stdout == "Nothing is kept.\n"
    assert daemon.ask("GET", "/v1/settings") == {"retention_days": 0, "remember_opened": True}
    daemon.post_page("embarrassing", SECRET[:3], 2)
    answer = daemon.post_page("embarrassing", SECRET[3:5], 3)
    assert (answer["pages"], answer["saved"], answer.get("warning")) == ([2, 3], False, None)
    assert traces(daemon) == []


def test_a_malformed_request_is_logged_without_its_words(daemon):
    with socket.create_connection(("127.0.0.1", daemon.address["port"]), PATIENCE) as connection:
        connection.sendall(b"GET /v1/searches?q=embarrassing zanzibarite HTTP/1.1\r\n\r\n")
        assert b" 400 " in connection.recv(100)
    wait_for(lambda: daemon.files_holding("Trouble in aiohttp"))
    assert traces(daemon) == []


def test_a_failure_is_logged_with_its_place_and_without_its_words():
    word = SECRET[0]["title"]
    try:
        int(word)
    except ValueError:
        record = logging.makeLogRecord(
            {"name": "sidelight.server", "msg": "Failed", "exc_info": sys.exc_info()}
        )
    line = RedactingFormatter().format(record)
    assert "int(word)" in line and "ValueError" in line and word not in line


OPEN_WORKBENCH = """
from sidelight.desktop import control, workbench
workbench.open_workbench(control.find_daemon(control.Home()))
"""


def test_the_token_is_not_in_the_browser_s_command_line(daemon, tmp_path):
    """A stand-in for the browser records how it was started."""
    browser = tmp_path / "browser"
    browser.write_text(f'#!/bin/sh\necho "$@" > {tmp_path}/arguments\n')
    browser.chmod(0o700)
    subprocess.run(
        [sys.executable, "-c", OPEN_WORKBENCH],
        env=daemon.env | {"DISPLAY": ":9", "BROWSER": str(browser)},
        check=True,
    )
    address, _, code = (tmp_path / "arguments").read_text().strip().partition("#code=")
    assert address == f"http://127.0.0.1:{daemon.address['port']}/"
    assert daemon.ask("POST", "/v1/session", {"code": code})["token"] == daemon.address["token"] != code


WATCHED = """
import runpy, sys
def report(event, arguments):
    if event.startswith("socket.") and event != "socket.__new__":
        print(event, flush=True)
sys.addaudithook(report)
del sys.argv[1:3]
runpy.run_module("sidelight")
"""


@pytest.mark.parametrize("observer", ["python", "strace"])
def test_the_daemon_opens_no_outgoing_connection(tmp_path, jaguar, observer):
    """Python's audit events are there on every system. strace also sees what compiled libraries do."""
    seen = tmp_path / "seen"
    calls = "trace=bind,connect,sendmmsg"
    strace = ["strace", "-D", "-f", "-qq", "--seccomp-bpf", "-e", calls, "-e", "signal=none", "-o", seen]
    if observer == "strace" and (not shutil.which("strace") or subprocess.run([*strace, "true"]).returncode):
        pytest.skip("needs strace, and the right to use it")
    python = [*strace, sys.executable] if observer == "strace" else [sys.executable, "-c", WATCHED]
    with Sidelight(tmp_path, python) as sidelight, seen.open("a") as output:
        sidelight.serve(stdout=output)
        wrapped = [{"title": "Ягуар, крупная кошка", "link": "https://engine.example/goto?url=x"}]
        sidelight.post_page("jaguar", wrapped, 2)
        answer = sidelight.post_page("jaguar", jaguar)
        sidelight.ask("POST", "/v1/export?format=csv", answer)
        sidelight.ask("POST", "/v1/read", json.dumps({"results": jaguar}).encode())
    lines = seen.read_text().splitlines()
    assert lines and all("bind" in line for line in lines), lines
