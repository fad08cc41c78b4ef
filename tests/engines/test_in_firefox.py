"""Firefox shows a content script the page through wrappers, under which some DOM calls behave differently."""

import json
import os
import shutil

from selenium.webdriver.support.wait import WebDriverWait

from support.browser import EXTENSION, PATIENCE_SECONDS
from support.browser_firefox import firefox
from support.engine import running_engine
from support.reader import CODE
from support.shared import shared

PAGES = shared("pages")
READ_ALL = """async (reader, [code, pages]) => {
  const { ENGINES } = await import(`${code}engines/index.js`);
  return JSON.stringify(pages.map(([html, address]) => {
    const [page, url] = [new DOMParser().parseFromString(html, "text/html"), new URL(address)];
    const engine = reader.findEngine(ENGINES, url, page) ?? reader.guessEngine(page, url);
    const again = reader.searchAddress(engine, url, "a");
    return [reader.readPage(engine, page, url), reader.readAnyPage(page, url), again];
  }), (key, value) => (key === "element" ? undefined : value));
}"""
MANIFEST = {
    "manifest_version": 3,
    "name": "Reader",
    "version": "1",
    "content_scripts": [{"matches": ["https://reader.example/*"], "js": ["pages.js", "read.js"]}],
    "web_accessible_resources": [{"matches": ["https://reader.example/*"], "resources": ["*"]}],
}


def test_saved_pages_read_as_in_chromium(reader, tmp_path):
    pages = [
        [path.with_suffix(".html").read_text(encoding="utf-8"), json.loads(path.read_bytes())["page_url"]]
        for path in sorted(PAGES.glob("*/*.json"))
    ]
    extension = tmp_path / "extension"
    for folder in ("engines", "reader", "view"):
        shutil.copytree(EXTENSION / folder, extension / folder)
    (extension / "manifest.json").write_text(json.dumps(MANIFEST))
    (extension / "pages.js").write_text(f"var pages = {json.dumps(pages)};")
    (extension / "read.js").write_text(
        f"""import(chrome.runtime.getURL("reader/index.js"))
          .then((reader) => ({READ_ALL})(reader, [chrome.runtime.getURL(""), pages]))
          .catch((error) => JSON.stringify(`${{error}} ${{error.stack}}`))
          .then((readings) => document.body.setAttribute("data-readings", readings));"""
    )
    with (
        running_engine() as server,
        firefox(tmp_path, extension=extension, tls_port=server.server_port, env=os.environ) as driver,
    ):
        driver.get("https://reader.example/")
        readings = WebDriverWait(driver, PATIENCE_SECONDS).until(
            lambda _: driver.execute_script("return document.body.dataset.readings")
        )
    assert json.loads(readings) == json.loads(reader.call("reader/index.js", READ_ALL, [f"{CODE}/", pages]))
