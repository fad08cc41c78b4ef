"""Getting the sentence model, and keeping it quiet."""

import functools
import json
import os
import shutil
import subprocess
import sys
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from sidelight import model
from sidelight.errors import SidelightError
from sidelight.model import files
from support.shared import ROOT

pytestmark = pytest.mark.skipif(not model.status().name, reason="needs the sentence model")
INSTALLED = files.model_folder()


@pytest.fixture
def hub(tmp_path, monkeypatch):
    """A folder laid out as the hub's, served on loopback, and an empty cache."""
    for file in files.FILES:
        (tmp_path / "hub" / file.path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "hub" / file.path).write_bytes(files.read(file, INSTALLED))
    handler = functools.partial(SimpleHTTPRequestHandler, directory=tmp_path / "hub")
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setattr(files, "SOURCE", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setattr(files, "cache_folder", lambda: tmp_path / "cache")
        monkeypatch.delenv("SIDELIGHT_MODEL")
        monkeypatch.setenv("no_proxy", "*")
        yield tmp_path / "hub"
        server.shutdown()


def test_it_is_downloaded_once_with_progress(hub):
    assert "There is no" in model.status().reason
    steps = []
    assert model.install(progress=lambda done, total: steps.append(done / total))
    assert len(steps) > 10 and steps == sorted(steps) and steps[-1] == 1
    shutil.rmtree(hub)
    assert not model.install()
    assert model.status().name == model.NAME


def test_another_file_is_refused_whether_it_is_served_or_on_disk(hub):
    (hub / "tokenizer.json").write_text("<h1>Sign in to use this network</h1>")
    with pytest.raises(SidelightError, match="not the right file"):
        model.install()
    with pytest.raises(SidelightError, match=r"tokenizer\.json .* damaged"):
        model.install(hub)
    assert model.load() is None


def test_a_folder_of_the_user_s_will_do_and_mends_a_damaged_copy(hub, monkeypatch):
    monkeypatch.setattr(files, "urlopen", None)
    assert model.install(hub)
    (files.model_folder() / "tokenizer.json").write_text("{}")
    assert "damaged" in model.status().reason
    assert model.install(hub)
    assert model.status().name


def test_without_its_library_the_same_code_runs_on_words():
    program = """
import sys
sys.modules["onnxruntime"] = None
import sidelight.model
from support.searches import SAMPLE
answer = sidelight.cluster(SAMPLE["results"], "jaguar")
print(answer.model, len(answer.clusters) > 3, "library" in sidelight.model.status().reason)
"""
    done = subprocess.run([sys.executable, "-c", program], cwd=ROOT / "tests", capture_output=True, text=True)
    assert done.stdout == "None True True\n", done.stderr


def test_vectors_made_side_by_side_are_those_made_one_by_one():
    texts = [f"{'very ' * (n % 9)}old kite number {n % 40}" for n in range(60)] + [""]
    one_by_one = [model.Vectors(model.load(), {}).of([text])[0].tolist() for text in texts]
    assert model.Vectors(model.load(), {}).of(texts).tolist() == one_by_one


# It stops at once unless Sidelight has turned the telemetry off, so that a fault here still sends nothing.
GUARD = """
import os, sys
def guard(event, arguments):
    if event == "import" and arguments[0] == "onnxruntime" and os.environ.get("ORT_DISABLE_TELEMETRY") != "1":
        os._exit(9)
sys.addaudithook(guard)
"""
LIBRARY = """
import json, sidelight
print(sidelight.cluster(json.loads(sys.argv[1])["results"]).model)
"""
DAEMON = """
import http.client, json, pathlib, threading, time
def ask():
    address = pathlib.Path(os.environ["SIDELIGHT_HOME"], "daemon.json")
    while not address.exists():
        time.sleep(0.05)
    daemon = json.loads(address.read_text())
    connection = http.client.HTTPConnection("127.0.0.1", daemon["port"])
    headers = {"Authorization": f"Bearer {daemon['token']}"}
    connection.request("POST", "/v1/cluster", search, headers)
    print(json.load(connection.getresponse())["model"], flush=True)
    connection.request("POST", "/v1/stop", headers=headers)
search, sys.argv = sys.argv[1], ["sidelight", "serve"]
threading.Thread(target=ask, daemon=True).start()
from sidelight.cli import main
main()
"""


@pytest.mark.skipif(not shutil.which("strace"), reason="needs strace")
@pytest.mark.parametrize("program", [LIBRARY, DAEMON], ids=["library", "daemon"])
def test_nothing_is_connected_to_and_no_device_id_is_left(tmp_path, program):
    """System calls are watched, because onnxruntime would not connect through Python."""
    (tmp_path / "home/.cache").mkdir(parents=True)
    (tmp_path / "home/.cache/sidelight").symlink_to(files.cache_folder())
    environment = {name: value for name, value in os.environ.items() if not name.startswith(("ORT_", "XDG_"))}
    environment |= {"HOME": str(tmp_path / "home"), "SIDELIGHT_HOME": str(tmp_path / "data")}
    search = json.dumps({"results": [{"title": "The red kite is a bird of prey"}]})
    watch = ["strace", "-f", "--seccomp-bpf", "-e", "trace=connect,sendto,sendmmsg", "-o", tmp_path / "calls"]
    command = [*watch, sys.executable, "-c", GUARD + program, search]
    done = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=300)
    assert model.NAME in done.stdout.split(), done.stderr
    reached = [call for call in (tmp_path / "calls").read_text().splitlines() if "AF_INET" in call]
    assert len(reached) == (program is DAEMON) and all('"127.0.0.1"' in call for call in reached)
    assert [path.name for path in (tmp_path / "home").rglob("*")] == [".cache", "sidelight"]
