"""A real Sidelight in a home folder of its own.

with Sidelight(tmp_path) as sidelight:          # stops whatever daemon was started, by whomever
    sidelight.run("setup", "--profile", folder)  # then give a browser `sidelight.env`
    sidelight.serve()                            # or let the browser start the daemon
    status, answer = sidelight.request("POST", "/v1/cluster", search)
"""

import http.client
import json
import os
import select
import shutil
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import platformdirs
import pytest

from sidelight.desktop.control import stop_daemon
from sidelight.desktop.framing import read_frame, write_frame
from sidelight.desktop.release import VERSION
from sidelight.store.home import Home

# Long enough to compile every kernel on a busy machine.
PATIENCE = 600


def wait_for(condition, seconds=PATIENCE):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.02)
    return value


def bound_by_rights():
    """What to put before a command so that file rights hold for it, as they do not for root."""
    if os.getuid() != 0:
        return []
    command = ["setpriv", "--bounding-set=-dac_override,-dac_read_search"]
    if not shutil.which("setpriv") or subprocess.run([*command, "true"]).returncode:
        pytest.skip("as root, needs util-linux's setpriv to make a folder read-only")
    return command


class NativePort:
    """The browser's end of a native messaging port."""

    def __init__(self, command, env):
        self.host = subprocess.Popen(command, env=env, stdin=subprocess.PIPE, stdout=subprocess.PIPE)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        with self.host:
            try:
                self.host.communicate(timeout=PATIENCE)
            finally:
                self.host.kill()

    def ask(self, **message):
        write_frame(self.host.stdin, message)
        assert select.select([self.host.stdout], [], [], PATIENCE)[0], "the host did not reply"
        return json.loads(read_frame(self.host.stdout))

    def connect(self, **fields):
        return self.ask(**{"type": "connect", "version": VERSION} | fields)


class Sidelight:
    def __init__(self, folder, python=(sys.executable,)):
        self.python = python
        self.home = Path(folder) / "home"
        self.data = Path(folder) / "data"
        self.extension = self.data / "extension-chromium"
        self.firefox_extension = self.data / "extension-firefox/sidelight.zip"
        self.home.mkdir(parents=True, exist_ok=True)
        self.process = None
        self.env = os.environ | {
            "HOME": str(self.home),
            "XDG_CONFIG_HOME": str(self.home / ".config"),
            "XDG_DATA_HOME": str(self.home / ".local/share"),
            "XDG_CACHE_HOME": str(platformdirs.user_cache_path()),  # The word tables are built once.
            "SIDELIGHT_HOME": str(self.data),
        }

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()

    def run(self, *arguments, check=True, **options):
        """Run a `sidelight` command."""
        command = [*self.python, "-m", "sidelight", *map(str, arguments)]
        done = subprocess.run(
            command, env=self.env, capture_output=True, text=True, timeout=PATIENCE, **options
        )
        assert not check or done.returncode == 0, done.stderr
        return done

    def serve(self, *arguments, **options):
        """Start `sidelight serve`, and wait until it listens."""
        command = [*self.python, "-m", "sidelight", "serve", *map(str, arguments)]
        self.process = subprocess.Popen(command, env=self.env, **options)
        wait_for(
            lambda: self.process.poll() is not None or (self.address or {}).get("pid") == self.process.pid
        )
        assert self.process.poll() is None, "the daemon did not start"
        return self

    def native_port(self):
        return NativePort([*self.python, "-m", "sidelight.desktop.host"], self.env)

    def stop(self):
        stop_daemon(Home(self.data))
        self.kill()

    def kill(self):
        if self.process:
            self.process.kill()
            self.process.wait()

    @property
    def address(self):
        """daemon.json, or None."""
        try:
            return json.loads((self.data / "daemon.json").read_bytes())
        except (FileNotFoundError, ValueError):
            return None

    def request(self, method, path, body=None, headers=None, address=None):
        """The status, and the JSON or else the bytes. A header given as None is left out."""
        address = address or self.address
        headers = {"Authorization": f"Bearer {address['token']}"} | (headers or {})
        data = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
        with closing(
            http.client.HTTPConnection("127.0.0.1", address["port"], timeout=PATIENCE)
        ) as connection:
            connection.request(method, path, data, {name: value for name, value in headers.items() if value})
            response = connection.getresponse()
            content = response.read()
        is_json = response.headers.get_content_type() == "application/json"
        return response.status, json.loads(content) if is_json else content

    def ask(self, method, path, body=None, address=None):
        """The reply to a request that must succeed."""
        status, reply = self.request(method, path, body, address=address)
        assert status == 200, reply
        return reply

    def post_page(self, query, results, page=1, address=None, **fields):
        posted = {"query": query, "results": results, "page": page, "engine": "google", "private": False}
        return self.ask("POST", "/v1/pages", posted | fields, address)

    def workbench_url(self):
        return self.ask("POST", "/v1/codes")["url"]

    def history(self):
        return [
            json.loads(line) for line in self.run("history", "--format", "jsonl").stdout.split("\n") if line
        ]

    def files_holding(self, text):
        """The files in the home and data folders whose bytes hold the text, in any case."""
        files = [file for folder in (self.home, self.data) for file in folder.rglob("*") if file.is_file()]
        return [file for file in files if text.lower().encode() in file.read_bytes().lower()]
