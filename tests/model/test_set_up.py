"""What `setup` and `doctor` do about the sentence models. Small stand-ins come from a hub on loopback."""

import threading
from hashlib import sha256
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from sidelight import model
from sidelight.cli._progress import step
from sidelight.desktop import checks, sentence_model
from sidelight.errors import SidelightError
from sidelight.model import files, install

CONTENTS = {"network": b"n" * 3_000_000, "tokenizer": b"t" * 1000}


def stand_in(declared):
    """The same declaration, with small files."""
    small = {
        part: getattr(declared, part)._replace(size=len(data), sha256=sha256(data).hexdigest())
        for part, data in CONTENTS.items()
    }
    return declared._replace(**small)


ENGLISH, MULTILINGUAL = map(stand_in, model.MODELS)


class Hub(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self.path)
        data = self.server.contents["network" if self.path.endswith(".onnx") else "tokenizer"]
        self.send_response(self.server.status)
        self.send_header("Content-Length", str(len(data)))
        self.end_headers()
        self.wfile.write(data[: self.server.hangs_up_after])

    def log_message(self, *_):
        pass


@pytest.fixture
def hub(tmp_path, monkeypatch):
    """No model is installed, and the system is in English."""
    for name in ("SIDELIGHT_MODEL", "LANGUAGE", "LC_ALL", "LC_MESSAGES"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("LANG", "en_GB.UTF-8")
    monkeypatch.setenv("no_proxy", "*")
    monkeypatch.setattr(files, "cache_folder", lambda: tmp_path / "cache")
    monkeypatch.setattr(sentence_model, "ENGLISH", ENGLISH)
    monkeypatch.setattr(sentence_model, "MULTILINGUAL", MULTILINGUAL)
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.requests, server.contents, server.status, server.hangs_up_after = [], dict(CONTENTS), 200, None
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}/")
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def fetch(hub, capsys):
    """Gives whether a model is new, and what was said."""

    def run(source=None, all_languages=False):
        return sentence_model.fetch_models(source, all_languages, step, print), capsys.readouterr().out

    return run


def installed():
    return [each for each in (ENGLISH, MULTILINGUAL) if not files.files_to_install(each)]


def test_it_is_downloaded_once_from_the_mirror_and_its_size_is_said(fetch, hub):
    with pytest.raises(checks.Note, match=r"There is no .* words alone.*sidelight setup`"):
        checks._model(None)
    fetched, said = fetch()
    assert fetched and "(3 MB), from http://127.0.0.1" in said and installed() == [ENGLISH]
    assert hub.requests[1] == f"/Xenova/all-MiniLM-L6-v2/resolve/{ENGLISH.revision}/tokenizer.json"
    assert fetch() == (False, "") and len(hub.requests) == 2


def test_progress_rises_to_the_whole(hub):
    shares = []
    install.install(ENGLISH, progress=lambda done, total: shares.append(done / total))
    assert len(shares) > 10 and shares == sorted(shares) and shares[-1] == 1


@pytest.mark.parametrize(
    ("variables", "all_languages", "both"),
    [
        ({"LANG": "de_DE.UTF-8"}, False, True),
        ({"LANGUAGE": "ja:en"}, False, True),
        ({"LANG": "de_DE.UTF-8", "LC_MESSAGES": "en_US.UTF-8"}, False, False),
        ({"LANG": "C.UTF-8"}, False, False),
        ({"LANG": ""}, False, False),
        ({}, True, True),
    ],
)
def test_the_multilingual_model_comes_by_locale_or_on_request(
    fetch, monkeypatch, variables, all_languages, both
):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    _, said = fetch(all_languages=all_languages)
    assert installed() == ([ENGLISH, MULTILINGUAL] if both else [ENGLISH])
    assert (f"{MULTILINGUAL.name} (3 MB)" in said) == both


def test_a_plain_set_up_repairs_only_the_damaged_file(fetch, hub):
    fetch(all_languages=True)
    (files.model_folder() / MULTILINGUAL.subfolder / MULTILINGUAL.tokenizer.name).write_text("{}")
    assert fetch()[0] and len(hub.requests) == 5 and installed() == [ENGLISH, MULTILINGUAL]


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ({"status": 404, "contents": {"network": b""}}, "404"),
        ({"hangs_up_after": 1_000_000}, "the connection dropped after 1.0 of 3.0 MB"),
        ({"contents": {"network": b"<h1>Sign in to use this network</h1>"}}, "not the right file"),
    ],
)
def test_a_failed_download_names_its_cause_and_leaves_nothing(fetch, hub, fault, cause):
    vars(hub).update(fault)
    fetched, said = fetch()
    assert not fetched and cause in said and "words alone" in said and "--model DIR" in said
    assert not list(files.model_folder().iterdir())


def test_a_folder_of_the_user_s_will_do_and_a_wrong_one_is_an_error(fetch, hub, tmp_path, monkeypatch):
    monkeypatch.setenv("LANG", "fr_FR.UTF-8")
    source = tmp_path / "clone"
    (source / "onnx").mkdir(parents=True)
    with pytest.raises(SidelightError, match="There is no"):
        fetch(source)
    (source / ENGLISH.network.path).write_bytes(CONTENTS["network"])
    (source / "tokenizer.json").write_text("{}")
    with pytest.raises(SidelightError, match="damaged"):
        fetch(source)
    (source / "tokenizer.json").write_bytes(CONTENTS["tokenizer"])
    fetched, said = fetch(source)
    assert fetched and said.endswith(f"from {source}.\n") and installed() == [ENGLISH] and not hub.requests


@pytest.mark.parametrize("cause", ["none", "a folder", "no library"])
def test_nothing_is_downloaded_that_would_not_be_used(fetch, hub, monkeypatch, cause):
    if cause == "no library":
        monkeypatch.setattr(sentence_model, "LIBRARIES", ["absent_runtime"])
    else:
        monkeypatch.setenv("SIDELIGHT_MODEL", cause)
    fetched, said = fetch()
    assert not fetched and not hub.requests and "words alone" in said and "Downloading" not in said
    with pytest.raises(checks.Note, match="words alone"):
        checks._model(None)
