import functools
import threading
import webbrowser
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from sidelight.desktop.control import find_daemon
from sidelight.desktop.workbench import open_workbench
from sidelight.store.home import Home
from support.browser import chromium

TRY_THE_DAEMON = """async ({port, token}) => {
    const url = `http://127.0.0.1:${port}/v1/`;
    const body = JSON.stringify({query: "planted", results: [], engine: "e", page: 1, private: false});
    const headers = {Authorization: `Bearer ${token}`};
    const tries = await Promise.allSettled([
        fetch(`${url}searches`),
        fetch(`${url}searches`, {headers}),
        fetch(`${url}searches`, {headers, method: "DELETE"}),
        fetch(`${url}pages`, {headers, method: "POST", body}),
        fetch(`${url}pages`, {mode: "no-cors", method: "POST", body}),
    ]);
    return tries.filter((attempt) => attempt.value?.ok).length;
}"""


def test_the_way_in_leaves_no_lasting_secret_in_the_browser_s_history(daemon, tmp_path, monkeypatch):
    opened = []
    with chromium(tmp_path) as browser:
        tab = browser.new_page()
        monkeypatch.setenv("DISPLAY", ":9")
        monkeypatch.setattr(webbrowser, "open", opened.append)
        open_workbench(find_daemon(Home(daemon.data)))
        (url,) = opened
        with tab.expect_response("**/v1/status") as status:
            tab.goto(url)
        assert status.value.ok and "code" not in tab.url
    assert daemon.address["token"].encode() not in (tmp_path / "Default/History").read_bytes()
    assert daemon.request("POST", "/v1/session", {"code": url.partition("=")[2]})[0] == 401


def test_a_page_on_another_local_port_can_neither_read_nor_write(daemon, tmp_path):
    daemon.post_page("otter", [{"title": "Otter"}])
    handler = functools.partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as site, chromium(tmp_path / "profile") as browser:
        threading.Thread(target=site.serve_forever, daemon=True).start()
        tab = browser.new_page()
        tab.goto(f"http://127.0.0.1:{site.server_port}/")
        assert tab.evaluate(TRY_THE_DAEMON, daemon.address) == 0
        site.shutdown()
    assert [search["query"] for search in daemon.history()] == ["otter"]
