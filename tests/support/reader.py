"""The extension's reader, run in real Chromium on any HTML at any address."""

from contextlib import contextmanager

from support.browser import EXTENSION, chromium

CODE = "https://code.test"
READ = """async ({code, html, address, general}) => {
  const { findEngine, readAnyPage, readPage } = await import(`${code}/reader/index.js`);
  const { ENGINES } = await import(`${code}/engines/index.js`);
  const page = html === null ? document : new DOMParser().parseFromString(html, "text/html");
  const url = new URL(address);
  const before = page.documentElement.outerHTML;
  const engine = general ? null : findEngine(ENGINES, url, page);
  const reading = engine ? readPage(engine, page, url) : readAnyPage(page, url);
  if (page.documentElement.outerHTML !== before) throw new Error("The reader changed the page");
  return {
    ...reading,
    engine: engine?.id ?? null,
    results: reading.results.map(({element, rest, ...result}) => result),
    marked: reading.results.map(({element, rest = []}) =>
      [element, ...rest].map((part) => part.textContent).join("")),
    next: reading.next?.element ? {kind: "button", text: reading.next.element.textContent} : reading.next,
  };
}"""


class Reader:
    def __init__(self, context):
        context.route(f"{CODE}/**", _serve_code)
        self.blank = context.new_page()
        self.blank.goto(f"{CODE}/")
        self.tab = context.new_page()

    def fetched(self, html, address, *, general=False):
        """As "Look deeper" reads a page: parsed, with no layout. `general` turns the declarations off."""
        return self.blank.evaluate(READ, {"code": CODE, "html": html, "address": address, "general": general})

    def visited(self, html, address, *, general=False):
        self.tab.route(
            lambda url: not url.startswith(CODE),
            lambda route: route.fulfill(body=html, content_type="text/html; charset=utf-8"),
            times=1,
        )
        self.tab.goto(address, wait_until="domcontentloaded")
        return self.tab.evaluate(READ, {"code": CODE, "html": None, "address": address, "general": general})

    def call(self, module, function, argument=None):
        """Runs the JavaScript `function` on a module's exports and `argument`."""
        script = f"async (argument) => ({function})(await import('{CODE}/{module}'), argument)"
        return self.blank.evaluate(script, argument)


def _serve_code(route):
    path = EXTENSION / route.request.url.removeprefix(f"{CODE}/")
    if path.is_file():
        route.fulfill(path=path, headers={"Access-Control-Allow-Origin": "*"})
    else:
        route.fulfill(body="<!doctype html>", content_type="text/html")


@contextmanager
def open_reader(profile):
    with chromium(profile, bypass_csp=True) as context:
        yield Reader(context)
