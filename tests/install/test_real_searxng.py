"""The reader on pages that a real server renders: SearXNG, or searx, which it was forked from.

SEARXNG_PYTHON names a Python that has either. Debian's `searx` package puts that one in /usr/bin/python3.
"""

import json
import os
import socket
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.request import ProxyHandler, build_opener

import pytest

from support.browser import missing
from support.daemon import wait_for
from support.reader import open_reader
from support.searches import FILLERS

pytestmark = pytest.mark.slow
PYTHON = os.environ.get("SEARXNG_PYTHON", "/usr/bin/python3")
# Debian keeps the default settings among the documents.
DEFAULTS = """
import importlib.util, json, pathlib, yaml
own = pathlib.Path(importlib.util.find_spec("searx").origin).with_name("settings.yml")
file = own if own.exists() else pathlib.Path("/usr/share/doc/searx/examples/settings.yml")
print(json.dumps(yaml.safe_load(file.read_bytes())))
"""


def results_on(page):
    return [
        {
            "url": f"https://site{n}.example/otter",
            "title": f"Otter page {n}",
            "snippet": f"The holt & cubs lie by the {' and the '.join(FILLERS.split()[n : n + 3])}.",
        }
        for n in range(10 * page - 9, 10 * page + 1)
    ]


class Source(BaseHTTPRequestHandler):
    """The server's only engine."""

    def do_GET(self):
        self.send_response(200)
        self.end_headers()
        self.wfile.write(json.dumps({"found": results_on(int(self.path.split("/")[1]))}).encode())


def settings(defaults, port, source_port):
    engine = {
        "name": "source",
        "shortcut": "so",
        "engine": "json_engine",
        "categories": "general",
        "search_url": f"http://127.0.0.1:{source_port}/{{pageno}}/{{query}}",
        "enable_http": True,
        "paging": True,
        "results_query": "found",
        "url_query": "url",
        "title_query": "title",
        "content_query": "snippet",
    }
    return {
        **defaults,
        "server": {
            **defaults["server"],
            "port": port,
            "bind_address": "127.0.0.1",
            "secret_key": "for this test",
        },
        "ui": {**defaults["ui"], "default_theme": "simple"},
        "plugins": {},  # Some download lists.
        "engines": [engine],
    }


@pytest.fixture
def search_address(tmp_path):
    try:
        defaults = subprocess.check_output([PYTHON, "-c", DEFAULTS])
    except (OSError, subprocess.CalledProcessError):
        missing("SearXNG or searx", "set SEARXNG_PYTHON")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with ThreadingHTTPServer(("127.0.0.1", 0), Source) as source:
        threading.Thread(target=source.serve_forever, daemon=True).start()
        file = tmp_path / "settings.yml"
        file.write_text(json.dumps(settings(json.loads(defaults), port, source.server_port)))
        environment = {"SEARXNG_SETTINGS_PATH": file, "SEARX_SETTINGS_PATH": file, "TMPDIR": tmp_path}
        with subprocess.Popen([PYTHON, "-m", "searx.webapp"], env=environment) as server:
            wait_for(lambda: server.poll() is not None or listens(port))
            assert server.poll() is None, "the server did not start"
            yield f"http://127.0.0.1:{port}/search"
            server.terminate()
        source.shutdown()


def listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def test_two_pages_of_results(search_address, tmp_path):
    with open_reader(tmp_path / "profile") as reader:
        for page in (1, 2):
            address = f"{search_address}?q=otter&pageno={page}"
            html = build_opener(ProxyHandler({})).open(address).read().decode()
            reading = reader.fetched(html, address)
            found = [{key: each[key] for key in ("url", "title", "snippet")} for each in reading["results"]]
            assert (reading["query"], found) == ("otter", results_on(page))
            # searx goes to the general reader, which submits no forms.
            if 'content="searxng/' in html.lower():
                assert (reading["engine"], reading["page"]) == ("searxng", page)
                assert dict(reading["next"]["fields"])["pageno"] == str(page + 1)
