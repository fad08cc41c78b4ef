"""A search engine on loopback, which test browsers take for every https host."""

import json
import ssl
import sys
import threading
from contextlib import contextmanager
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from math import ceil
from time import monotonic
from urllib.parse import parse_qsl, urlencode, urlsplit

import trustme

from support import engine_pages as pages
from support.shared import ROOT

JAGUAR = json.loads((ROOT / "daemon/sidelight/server/workbench/sample.json").read_text("utf-8"))["results"]
ADDRESSES = {
    "link": "https://www.google.com/search",
    "form": "https://html.duckduckgo.com/html/",
    "button": "https://duckduckgo.com/",
    "searxng": "https://searx.example/search",
    "undeclared": "https://library.example/search",
}
# As strict as any engine's, so that the extension cannot lean on what a page allows.
POLICY = "default-src 'self'; frame-src 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
MEANINGS = [
    ("planet", "The planet closest to the Sun has a short orbit and deep craters"),
    ("poisoning", "A toxic liquid metal whose vapour causes poisoning of the kidneys"),
    ("singer", "Freddie was the singer of the rock band Queen and wrote its songs"),
]


def mercury(count):
    """Results on three meanings, in turn."""
    return [
        {
            "title": f"Mercury {MEANINGS[n % 3][0]} note{n}",
            "snippet": f"{MEANINGS[n % 3][1]}. Entry{n} part{n} sheet{n} leaf{n} folio{n} item{n} tome{n}.",
            "url": f"https://site{n}.example/{n}",
        }
        for n in range(count)
    ]


def in_shift_jis(engine):
    """Returns a query as its address has it, and the titles of its results."""
    engine.encoding = "shift_jis"
    results = engine.searches["水銀 a+b&c"] = [r | {"title": f"水銀の表 {r['title']}"} for r in mercury(30)]
    return "水銀 a+b&c".encode(engine.encoding), [result["title"] for result in results]


REDIRECTS = {
    "while loading": "location.href = next",
    "once loaded": "onload = () => setTimeout(() => { location.href = next; })",
    "by a link": 'Object.assign(document.createElement("a"), {href: next}).click()',
    "after a new address": 'history.pushState(null, "", "#wait"); setTimeout(() => location = next, 99)',
}


def redirect_page_two(engine, how):
    """Page 2 of "mercury" is a script that leads to its results, in one of the `REDIRECTS`."""
    engine.policy = ""
    engine.searches["mercury"] = mercury(20)
    engine.redirects[2] = f"const next = location.href + '&checked=1'; {REDIRECTS[how]}"


def address(paging, query, **parameters):
    return f"{ADDRESSES[paging]}?{urlencode({'q': query, **parameters})}"


@dataclass
class Request:
    host: str
    path: str
    fields: dict
    cookie: str | None
    page: int | None  # Of results; None for anything else.
    time: float = field(default_factory=monotonic)


class Engine(ThreadingHTTPServer):
    """`faults` maps a page's number to what happens in its place: repeat (its results), first (page 1 whole),
    challenge, error, drop (the connection), elsewhere (a redirect), script (no results for a fetch) or hold.
    """

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        trustme.CA().issue_cert("engine.example").configure_cert(tls)
        self.socket = tls.wrap_socket(self.socket, server_side=True, do_handshake_on_connect=False)
        self.release = threading.Event()
        self.reset()

    def reset(self):
        self.release.set()
        self.release = threading.Event()
        self.searches = {"jaguar": JAGUAR, "mercury": mercury(30)}
        self.faults = {}
        self.redirects = {}  # By page: the script that is served until the address has `checked`.
        self.requests = []
        self.saved = {}  # Whole pages, by query.
        self.aside = ""  # A column beside the results.
        self.root = ""  # Attributes of <html>.
        self.policy = POLICY
        self.encoding = "utf-8"

    def pages_served(self):
        return [request.page for request in self.requests if request.page]

    def handle_error(self, request, client_address):
        # Browsers drop connections as they please.
        if not isinstance(sys.exception(), OSError):
            super().handle_error(request, client_address)


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.respond(urlsplit(self.path).query)

    def do_POST(self):
        self.respond(self.rfile.read(int(self.headers.get("Content-Length", 0))).decode(errors="replace"))

    def log_message(self, *_):
        pass

    def respond(self, encoded_fields):
        host, path = self.headers["Host"], urlsplit(self.path).path
        fields = dict(parse_qsl(encoded_fields, encoding=self.server.encoding))
        query = fields.get("q", "")
        lists = path in ("/search", "/html/", "/more")
        offset = int(fields.get("start", fields.get("s", 0)))
        page = int(fields.get("page", fields.get("pageno", offset // 10 + 1))) if lists else None
        self.server.requests.append(Request(host, path, fields, self.headers["Cookie"], page))
        if host == "bare.example":
            self.send("", status=302, Location=f"https://www.{host}{self.path}")
        elif lists and query in self.server.saved:
            self.send(self.server.saved[query])
        elif page in self.server.redirects and "checked" not in fields:
            self.send(f"{pages.GOOGLE_SHELL}<script>{self.server.redirects[page]}</script>")
        elif lists:
            self.send_results(host, query, page)
        elif path == "/download":
            self.send("", status=204)
        elif path == "/style.css":
            self.send(pages.STYLE, "text/css")
        elif path == "/script.js":
            self.send(pages.SCRIPT, "text/javascript")
        elif host == "duckduckgo.com":
            self.send_page('<ol class="react-results--main"></ol><script src="/script.js"></script>', query)
        elif path == "/links":
            self.send_page(pages.undeclared("", self.server.searches["jaguar"], 1, False))
        else:
            self.send_page("<p>Nothing to see.</p>")

    def send_results(self, host, query, page):
        fault = self.server.faults.get(page)
        if fault == "hold":
            self.server.release.wait()
        page = 1 if fault == "first" else page
        everything = self.server.searches.get(query, [])
        results = everything[:10] if fault == "repeat" else everything[page * 10 - 10 : page * 10]
        more = page * 10 < len(everything)
        if fault == "error":
            self.send("Sorry", status=500)
        elif fault == "drop":
            self.close_connection = True
        elif fault == "script" and self.headers["Sec-Fetch-Dest"] == "empty":
            self.send(pages.GOOGLE_SHELL)
        elif fault == "elsewhere":
            self.send("", status=302, Location="https://elsewhere.example/")
        elif host == "duckduckgo.com":
            challenge = pages.DUCK_CHALLENGE if fault == "challenge" else None
            reply = {"items": pages.duck_items(results), "more": more, "challenge": challenge}
            self.send(json.dumps(reply), "application/json")
        elif fault == "challenge":
            self.send_page(pages.GOOGLE_CHALLENGE if "google" in host else pages.DUCK_CHALLENGE)
        elif host == "searx.example":
            head = '<meta name="generator" content="searxng/1">'
            self.send_page(pages.searxng(query, results, page, more), query, head)
        elif host == "www.google.com":
            numbers = pages.page_numbers(query, page, ceil(len(everything) / 10))
            self.send_page(pages.google(query, results, page, more) + numbers + self.server.aside, query)
        else:
            layout = pages.duck_html if host == "html.duckduckgo.com" else pages.undeclared
            self.send_page(layout(query, results, page, more), query)

    def send_page(self, body, query="", head=""):
        self.send(pages.document(body, query, self.server.root, head))

    def send(self, text, media_type="text/html", status=200, **headers):
        body = text.encode(self.server.encoding, "xmlcharrefreplace")
        self.send_response(status)
        headers |= {
            "Content-Type": f"{media_type}; charset={self.server.encoding}",
            "Content-Length": len(body),
            "Content-Security-Policy": self.server.policy,
            "Set-Cookie": "visitor=known; Path=/; Secure",
        }
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)


@contextmanager
def running_engine():
    with Engine() as engine:
        threading.Thread(target=engine.serve_forever, daemon=True).start()
        try:
            yield engine
        finally:
            engine.release.set()
            engine.shutdown()
