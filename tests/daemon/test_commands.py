import io
import json
import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from sidelight.desktop import checks, control
from sidelight.desktop.checks import findings
from sidelight.desktop.framing import write_frame
from sidelight.desktop.release import VERSION
from sidelight.store.home import Home
from sidelight.text import tables
from support.daemon import NativePort


def states(doctor):
    """Of the links that do not depend on what this machine has installed."""
    found = {line[6:20].strip(): line[:6].strip() for line in doctor.stdout.splitlines()}
    return {link: state for link, state in found.items() if link not in ("Libraries", "Model")}


def test_history_is_the_text_as_posted_and_clusters_again(daemon, jaguar):
    odd = {
        "title": " <b>Ca\u0301t</b> &amp;\u2028\0 ",
        "snippet": "3 days ago — =1+1 … Read more",
        "site": "a.example",
    }
    daemon.post_page("Jaguar  ", jaguar[30:], 2)
    daemon.post_page("jaguar", jaguar[:30], 1)
    daemon.post_page("\x1b[2Jcat", [odd | {"link": "https://engine.example/goto?secret"}], engine="bing")
    first, second = daemon.history()
    assert first["query"] == "Jaguar  "
    assert first["results"] == [result | {"rank": rank} for rank, result in enumerate(jaguar, 1)]
    assert (second["query"], second["engine"], second["results"]) == (
        "\x1b[2Jcat",
        "bing",
        [odd | {"rank": 1}],
    )

    exported = daemon.run("history").stdout
    assert len(exported.splitlines()) == 2
    again = daemon.run("cluster", "-", "--format", "jsonl", input=exported).stdout.splitlines()
    assert [json.loads(line)["id"] for line in again] == [first["id"], second["id"]]
    listed = daemon.run("history", "--format", "list").stdout
    assert len(listed.splitlines()) == 2 and first["id"] in listed and "\x1b" not in listed


def test_forgetting_without_a_daemon_asks_first(sidelight):
    sidelight.serve()
    ids = [sidelight.post_page(query, [{"title": "A"}])["search"] for query in ("otter", "heron")]
    sidelight.kill()
    assert sidelight.run("forget", check=False).returncode == 2
    assert sidelight.run("forget", "--all", input="n\n", check=False).returncode == 1
    unknown = sidelight.run("forget", "nothing", check=False)
    assert unknown.returncode == 1 and len(unknown.stderr.splitlines()) == 1
    assert sidelight.run("forget", os.fsdecode(b"\xff"), check=False).returncode == 2
    sidelight.run("forget", f" {ids[0]}\r")
    assert not sidelight.files_holding("otter") and sidelight.files_holding("heron")
    sidelight.run("forget", "--all", input="y\n")
    assert not sidelight.files_holding("heron")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
@pytest.mark.parametrize("arguments", [["history"], ["cluster"], ["cluster", "--format", "csv"]])
@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_output_to_a_full_disk_fails_in_one_line(daemon, arguments, unbuffered):
    daemon.post_page("otter", [{"title": "Otter"}])
    env = daemon.env | {"PYTHONUNBUFFERED": unbuffered}
    command = [sys.executable, "-m", "sidelight", *arguments]
    with Path("/dev/full").open("wb") as full:
        done = subprocess.run(command, input=b"title\nOtter", stdout=full, stderr=subprocess.PIPE, env=env)
    assert done.returncode == 1
    assert done.stderr == b"Error: standard output: No space left on device\n"


def test_retention_is_shown_set_and_checked(sidelight):
    assert sidelight.run("retention").stdout == "Searches are kept for 30 days.\n"
    assert sidelight.run("retention", 1).stdout == "Searches are kept for 1 day.\n"
    refused = sidelight.run("retention", 10**6, check=False)
    assert refused.returncode == 1 and "36500" in refused.stderr


@pytest.mark.parametrize(
    ("arguments", "printed"),
    [
        (["sidelight", "--help"], b"concepts"),
        (["sidelight", "history"], b"Otter"),
        (["sidelight", "forget", "--all", "-y"], b"Forgot"),
        (["sidelight.desktop.host"], b"token"),
    ],
)
def test_light_commands_do_without_numba(sidelight, arguments, printed):
    sidelight.serve().post_page("otter", [{"title": "Otter"}])
    command = [sys.executable, "-X", "importtime", "-m", *arguments]
    connect = io.BytesIO()
    write_frame(connect, {"type": "connect", "version": VERSION})
    done = subprocess.run(
        command, env=sidelight.env, input=connect.getvalue(), capture_output=True, check=True
    )
    assert printed in done.stdout
    assert b"msgspec" in done.stderr and b"numba" not in done.stderr


def test_from_start_to_uninstall(sidelight, tmp_path):
    sidelight.env |= {"DISPLAY": "", "WAYLAND_DISPLAY": ""}
    sidelight.data = tmp_path / "it's $HOME & żółć"
    sidelight.env["SIDELIGHT_HOME"] = str(sidelight.data)
    profile = tmp_path / "profile"
    sidelight.run("setup", "--profile", profile)
    assert (
        json.loads((sidelight.data / "extension-chromium/manifest.json").read_bytes())["version"] == VERSION
    )

    # As a browser does it: by the manifest's path, with none of the shell's variables.
    launcher = json.loads((profile / "NativeMessagingHosts/org.sidelight.host.json").read_text())["path"]
    with NativePort([launcher, "chrome-extension://id/"], {"HOME": str(sidelight.home)}) as port:
        assert port.connect()["token"] == sidelight.address["token"]
    code = re.search(r"http://127.0.0.1:\d+/#code=(\S+)", sidelight.run("start").stdout)[1]
    assert sidelight.ask("POST", "/v1/session", {"code": code})["token"] == sidelight.address["token"]
    assert set(states(sidelight.run("doctor")).values()) == {"ok"}

    sidelight.post_page("otter", [{"title": "Otter"}])
    assert "--purge" in sidelight.run("uninstall").stdout
    assert sidelight.address is None and len(sidelight.history()) == 1
    assert list(sidelight.home.iterdir()) == list(profile.iterdir()) == []

    (sidelight.data / "notes.txt").write_text("Not Sidelight's")
    sidelight.env["XDG_CACHE_HOME"] = str(tmp_path / "cache")
    (tmp_path / "cache/sidelight/tables").mkdir(parents=True)
    sidelight.run("uninstall", "--purge")
    assert [path.name for path in sidelight.data.iterdir()] == ["notes.txt"]
    assert list((tmp_path / "cache").iterdir()) == []


def test_doctor_names_each_broken_link_and_its_fix(sidelight):
    (sidelight.home / "snap/firefox").mkdir(parents=True)
    sidelight.data.mkdir()
    (sidelight.data / "history.sqlite3").write_text("This is no database, though it is long enough. " * 9)
    doctor = sidelight.run("doctor", check=False)
    assert doctor.returncode == 1
    assert states(doctor) == {
        "Data folder": "ok",
        "Word tables": "ok",
        "Extension": "FAULT",
        "Browser": "note",
        "Registration": "FAULT",
        "Native host": "FAULT",
        "Daemon": "ok",
        "Database": "note",
    }
    assert "Firefox (snap)" in doctor.stdout and "found damaged" in doctor.stdout
    assert doctor.stdout.count("sidelight setup`.") == 3


def test_doctor_waits_for_a_frozen_daemon_only_once(sidelight, monkeypatch):
    monkeypatch.setattr(control, "STATUS_SECONDS", 0.1)
    monkeypatch.setattr(checks, "FROZEN_SECONDS", 0.1)
    monkeypatch.setattr(checks, "ensure_daemon", None)  # It would wait a minute.
    sidelight.serve().process.send_signal(signal.SIGSTOP)
    found = {finding.link: finding for finding in findings(Home(sidelight.data))}
    assert found["Daemon"].state == "FAULT" and "sidelight stop" in found["Daemon"].text
    assert found["Native host"].state == "note"


def test_setup_fails_if_the_profile_that_was_asked_for_cannot_be_written(sidelight, tmp_path):
    (tmp_path / "profile").mkdir()
    (tmp_path / "profile/NativeMessagingHosts").write_text("in the way")
    done = sidelight.run("setup", "--profile", tmp_path / "profile", check=False)
    assert done.returncode == 1 and "Could not register in" in done.stderr and "Ready" not in done.stdout


def test_setup_that_reaches_no_browser_is_not_ready(sidelight):
    for name in (".config", ".mozilla"):
        (sidelight.home / name).touch()
    done = sidelight.run("setup", check=False)
    assert done.returncode == 1 and "No browser" in done.stderr and "Ready" not in done.stdout


@pytest.mark.skipif(sys.platform != "linux" or os.getuid() != 0, reason="acts as a second user, as root can")
def test_the_code_on_the_browser_s_command_line_serves_no_other_user(daemon):
    code = daemon.ask("POST", "/v1/codes?user=same")["url"].partition("#code=")[2]
    address = daemon.address
    os.seteuid(65534)
    try:
        refused, _ = daemon.request("POST", "/v1/session", {"code": code}, address=address)
    finally:
        os.seteuid(0)
    assert refused == 401 and daemon.ask("POST", "/v1/session", {"code": code})["token"] == address["token"]


def test_doctor_tells_of_damaged_word_tables_and_mends_them(home, tmp_path, monkeypatch):
    tables.word_tables()
    sound = tables.current_path(tables.cache_folder() / "words").read_bytes()
    monkeypatch.setattr(tables, "cache_folder", lambda: tmp_path)
    monkeypatch.setattr(tables, "build", lambda: sound)
    monkeypatch.setattr(tables, "_loaded", tables._loaded.__wrapped__)
    path = tables.current_path(tmp_path / "words")
    path.parent.mkdir()
    path.write_bytes(sound[:5000] + bytes([sound[5000] ^ 1]) + sound[5001:])
    for state in ("note", "ok"):
        assert next(found for found in findings(home) if found.link == "Word tables").state == state


def test_a_query_is_inferred_on_request(daemon):
    titles = [f"Coffee {word}" for word in ("beans", "mills", "cups", "farms", "roasts", "prices")]
    page = {"results": [{"title": title} for title in titles]}
    assert daemon.ask("POST", "/v1/cluster", page)["query"] == ""
    assert daemon.ask("POST", "/v1/cluster?infer_query=true", page)["query"] == "coffee"
    assert daemon.ask("POST", "/v1/cluster?infer_query=true", page | {"query": "tea"})["query"] == "tea"
