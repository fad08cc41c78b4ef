"""Loading and running the sentence models, and answering without them."""

import json
import os
import shutil
import subprocess
import sys

import pytest
from click.testing import CliRunner

import sidelight
from sidelight import model
from sidelight.cli import main
from sidelight.desktop import checks
from sidelight.model import encoder, files
from sidelight.pipeline import continue_search
from sidelight.search import Search, checked
from sidelight.text.languages import LANGUAGES
from support.daemon import Sidelight, wait_for
from support.searches import SAMPLE
from support.shared import ROOT

pytestmark = pytest.mark.skipif(not model.status().name, reason="needs the sentence model")
needs_multilingual = pytest.mark.skipif(
    not (files.model_folder() / model.MULTILINGUAL.subfolder).exists(), reason="needs the multilingual model"
)
INSTALLED = files.model_folder()


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """An empty model folder."""
    monkeypatch.setenv("SIDELIGHT_MODEL", str(tmp_path))
    return tmp_path


def test_each_language_has_at_most_one_model():
    declared = [language for each in model.MODELS for language in each.languages]
    assert len(declared) == len(set(declared)) and set(declared) <= {each.code for each in LANGUAGES}
    assert model.load("en").model is model.ENGLISH and model.load("und") is None


@needs_multilingual
def test_the_multilingual_model_has_its_own_vectors_and_is_unloaded_when_idle():
    multilingual = model.Encoder(model.MULTILINGUAL._replace(idle_seconds=0.2), INSTALLED)
    texts = ["Der Hund bellt", "犬が吠えている", "La bourse a chuté"]
    english = model.Vectors(model.load("en"), {})
    english.of(texts)
    assert not multilingual.is_loaded
    german, japanese, french = model.Vectors(multilingual, english.used).of(texts)
    assert german @ japanese > 0.8 > 0.3 > german @ french
    wait_for(lambda: not multilingual.is_loaded)


@needs_multilingual
def test_the_multilingual_token_ids_are_those_of_the_model_s_tokenizer_json():
    declared = model.MULTILINGUAL
    tokenize = declared.load_tokenizer(files.verified_path(declared, declared.tokenizer, INSTALLED))
    assert tokenize("Der Hund 𓀀") == [0, 1310, 49083, 6, 3, 2]
    assert tokenize("Hund " * 200) == [0, *[49083] * 94, 2]


def test_an_unloaded_model_loads_again():
    brief = model.Encoder(model.ENGLISH._replace(idle_seconds=0.05), INSTALLED)
    before = brief.vector("red kite").tolist()
    wait_for(lambda: not brief.is_loaded)
    assert brief.vector("red kite").tolist() == before


def test_the_answer_tells_of_a_missing_or_damaged_model_until_it_is_mended(folder):
    def notice():
        return sidelight.cluster(SAMPLE["results"][:10], "jaguar").model_notice

    assert notice().cause == "missing" and notice().command.endswith("sidelight setup")
    shutil.copy(files.verified_path(model.ENGLISH, model.ENGLISH.network, INSTALLED), folder)
    (folder / "tokenizer.json").write_text("{}")
    assert notice().cause == "damaged"
    shutil.copy(INSTALLED / "tokenizer.json", folder)
    assert notice() is None
    assert "is used for English" in checks._model(None)
    with pytest.raises(model.ModelError) as lacking:
        model.require("de")
    assert lacking.value.notice().cause == "language"
    assert lacking.value.notice().command.endswith("sidelight setup --all-languages")


def test_a_model_that_is_turned_off_is_no_fault(monkeypatch):
    monkeypatch.setenv("SIDELIGHT_MODEL", "none")
    assert sidelight.cluster(SAMPLE["results"][:10], "jaguar").model_notice is None


@pytest.mark.parametrize("command", ["cluster", "evaluate"])
def test_a_command_says_it_once(folder, command):
    search = {"query": "jaguar", "results": [each | {"topics": ["a"]} for each in SAMPLE["results"][:10]]}
    lines = "\n".join(json.dumps(search | {"id": number}) for number in range(2))
    done = CliRunner().invoke(main, [command], input=lines)
    assert done.exit_code == 0 and "model is missing" not in done.stdout
    assert done.stderr.count("model is missing") == done.stderr.count("sidelight setup`") == 1


def test_a_failure_on_a_worker_thread_gives_the_answer_on_words(monkeypatch):
    search = checked(SAMPLE, Search)
    run = encoder.Runtime.token_vectors
    calls = iter(range(7))  # The eighth text fails.
    monkeypatch.setattr(encoder.Runtime, "token_vectors", lambda *both: (next(calls), run(*both))[1])
    answer, _ = continue_search(search, None)
    assert answer.model is None and answer.model_notice.cause == "failed"
    monkeypatch.setenv("SIDELIGHT_MODEL", "none")
    assert answer.clusters and answer.clusters == continue_search(search, None)[0].clusters


FAILING_DAEMON = """
import sys
from sidelight.cli import main
from sidelight.model.encoder import Runtime
Runtime.token_vectors = lambda *_: 1 / 0
main(sys.argv[3:])  # What follows "-m sidelight".
"""


def test_a_daemon_whose_model_fails_answers_and_stores_the_page(tmp_path):
    with Sidelight(tmp_path, [sys.executable, "-c", FAILING_DAEMON]) as daemon:
        answer = daemon.serve().post_page("jaguar", SAMPLE["results"])
        assert answer["saved"] and answer["clusters"] and answer["model_notice"]["cause"] == "failed"
        assert len(daemon.ask("GET", "/v1/searches")["searches"]) == 1


def test_a_thread_that_outlives_the_main_thread_still_has_the_model():
    program = """
import threading
def work():
    threading.main_thread().join()
    from sidelight import model
    print(model.Vectors(model.load(), {}).of(["red kite", "black kite"]).shape)
threading.Thread(target=work).start()
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert done.stdout == "(2, 384)\n", done.stderr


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
    assert model.ENGLISH.name in done.stdout.split(), done.stderr
    reached = [call for call in (tmp_path / "calls").read_text().splitlines() if "AF_INET" in call]
    assert len(reached) == (program is DAEMON) and all('"127.0.0.1"' in call for call in reached)
    assert [path.name for path in (tmp_path / "home").rglob("*")] == [".cache", "sidelight"]
