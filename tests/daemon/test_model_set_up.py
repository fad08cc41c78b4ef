"""What `setup` and `doctor` do about the sentence model. Downloads come from a server on loopback."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from sidelight.cli._progress import step
from sidelight.desktop import checks, sentence_model
from sidelight.errors import SidelightError
from sidelight.model import files, status

pytestmark = pytest.mark.skipif(not status().name, reason="needs the sentence model: scripts/test fetches it")


@pytest.fixture
def hub(tmp_path, monkeypatch):
    """The folder that is served. The model is not installed."""
    folder = tmp_path / "hub"
    (folder / "onnx").mkdir(parents=True)
    for file in files.FILES:
        (folder / file.path).write_bytes(files.read(file, files.model_folder()))
    monkeypatch.delenv("SIDELIGHT_MODEL", raising=False)
    monkeypatch.setenv("no_proxy", "*")
    monkeypatch.setattr(files, "cache_folder", lambda: tmp_path / "cache")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder)) as server:
        monkeypatch.setattr(files, "SOURCE", f"http://127.0.0.1:{server.server_port}")
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield folder
        server.shutdown()


@pytest.fixture
def fetch(hub, capsys):
    """Whether the model is new, what was said, and how many requests the server logged."""

    def run(folder=None):
        fetched = sentence_model.fetch_model(folder, step, print)
        said = capsys.readouterr()
        return fetched, said.out, said.err.count("GET")

    return run


def test_it_is_downloaded_once_and_set_up_says_so(fetch, home):
    with pytest.raises(checks.Note, match=r"There is no .* words alone.*sidelight setup"):
        checks._model(home)
    fetched, said, requests = fetch()
    assert fetched and "Downloading" in said and "24 MB" in said and requests == 2
    assert fetch() == (False, "", 0)
    assert "is used" in checks._model(home)


def test_a_failed_download_is_told_and_is_no_error(fetch, hub):
    (hub / "tokenizer.json").unlink()
    fetched, said, _ = fetch()
    assert not fetched and "404" in said and "words alone" in said and "--model DIR" in said


def test_a_folder_of_the_user_s_will_do_and_a_wrong_one_is_an_error(fetch, hub, tmp_path):
    with pytest.raises(SidelightError, match="There is no"):
        fetch(tmp_path)
    fetched, said, requests = fetch(hub)
    assert fetched and not requests and said.endswith(f"Copying the sentence model from {hub}.\n")


@pytest.mark.parametrize("cause", ["none", "a folder", "no library"])
def test_nothing_is_downloaded_that_would_not_be_used(fetch, home, monkeypatch, cause):
    if cause == "no library":
        monkeypatch.setattr(sentence_model, "LIBRARIES", ["absent_runtime"])
    else:
        monkeypatch.setenv("SIDELIGHT_MODEL", cause)
    fetched, said, requests = fetch()
    assert not fetched and not requests and "words alone" in said and "Downloading" not in said
    with pytest.raises(checks.Note, match="words alone"):
        checks._model(home)
