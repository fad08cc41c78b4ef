"""Chromium with the real extension, native host, daemon and database, as a user has them."""

import re
from contextlib import contextmanager
from typing import NamedTuple

from playwright.sync_api import expect

from support.browser import PATIENCE_SECONDS, background, chromium, close
from support.daemon import Sidelight
from support.engine import address

WIDE = {"width": 1400, "height": 850}
CLEAR_SETTINGS = """navigator.locks.request("settings", async () => {
    const {profile, ...settings} = await chrome.storage.local.get();
    await chrome.storage.local.remove(Object.keys(settings));
})"""
MIDDLES = """results => results.map((result) => {
    const {top, height} = result.getBoundingClientRect();
    return scrollY + top + height / 2;
})"""
expect.set_options(timeout=PATIENCE_SECONDS * 1000)


def eventually(page, condition):
    """Waits through Playwright, which hears of new frames and workers only while it is being called."""
    for _ in range(PATIENCE_SECONDS * 20):
        if value := condition():
            return value
        page.wait_for_timeout(50)
    raise AssertionError("waited in vain")


class Card(NamedTuple):
    middle: float
    colour: str | None
    look: str


class Tab:
    def __init__(self, page):
        self.page = page

    def search(self, query, paging="link", **parameters):
        self.page.goto(address(paging, query, **parameters))
        return self

    @property
    def frame(self):
        def ours():
            return next((f for f in self.page.frames if "/sidebar/" in f.url and not f.is_detached()), None)

        return eventually(self.page, ours)

    def button(self, name):
        return self.frame.get_by_role("button", name=name, exact=True)

    def open(self):
        self.frame.locator("#slim .slim, #panel h1").locator("visible=true").first.wait_for()
        # The panel may open by itself at this very moment, so the button is not waited for.
        self.frame.evaluate("document.querySelector('#slim h1 button')?.click()")
        expect(self.frame.locator("#panel")).to_be_visible()
        return self

    def expect_text(self, text):
        expect(self.frame.locator("body")).to_contain_text(text, use_inner_text=True)

    def expect_results(self, count):
        expect(self.frame.get_by_text(re.compile(f"^{count} results( ·|$)"))).to_be_attached()

    def expect_shape(self, shape):
        expect(self.frame.locator("body")).to_have_attribute("data-shape", shape)

    def box(self):
        return self.frame.frame_element().bounding_box()

    def cards(self):
        """What is drawn over results, from the top. Only the browser's tools see into a closed root."""
        tools = self.page.context.new_cdp_session(self.page)
        tools.send("DOM.enable")
        nodes = tools.send("DOM.getFlattenedDocument", {"depth": -1, "pierce": True})["nodes"]
        tools.detach()
        cards = []
        for node in nodes:
            listed = node.get("attributes", [])
            attributes = dict(zip(listed[::2], listed[1::2], strict=True))
            if attributes.get("class", "").split()[:1] == ["card"]:
                style = dict(re.findall(r"([\w-]+): ([^;]+);", attributes["style"]))
                top, height = (float(style[name].removesuffix("px")) for name in ("top", "height"))
                cards.append(Card(top + height / 2, style.get("--colour"), attributes["class"][5:]))
        return sorted(cards)

    def looking(self, look):
        """The places in the page's list, from 0, of the results that have this look."""
        middles = self.page.locator(".tF2Cxc").evaluate_all(MIDDLES)
        cards = [card for card in self.cards() if card.look == look]
        return [at for at, middle in enumerate(middles) if any(abs(c.middle - middle) < 1 for c in cards)]

    def back(self):
        """Playwright's own waits for a load, which a page from the back/forward cache never fires."""
        left = self.page.url
        self.page.evaluate("setTimeout(() => history.back())")
        eventually(self.page, lambda: self.page.url != left)

    def keep_out_of_cache(self):
        """Back will load this page anew, since the back/forward cache takes no page that holds a lock."""
        self.page.evaluate(
            "new Promise((held) => navigator.locks.request('held', () => new Promise(() => held())))"
        )

    def look_deeper(self, ending):
        self.open().button("Look deeper").click()
        expect(self.frame.locator(".ending")).to_contain_text(ending)


class Session:
    def __init__(self, context, sidelight):
        self.context = context
        self.sidelight = sidelight
        self.id = background(context).url.split("/")[2]
        self.origin = f"chrome-extension://{self.id}"
        # An extension page can use every API, and outlives a suspended background.
        self.options = context.pages[0]
        self.options.goto(f"{self.origin}/manifest.json")

    def tab(self):
        return Tab(self.context.new_page())

    def storage(self):
        return self.options.evaluate("chrome.storage.local.get()")

    def set(self, **settings):
        self.options.evaluate("settings => chrome.storage.local.set(settings)", settings)

    def click_toolbar(self, tab):
        tools = self.context.browser.new_browser_cdp_session()

        def targets():
            tabs = tools.send("Target.getTargets", {"filter": [{"type": "tab"}]})["targetInfos"]
            return [found["targetId"] for found in tabs if found["url"] == tab.page.url]

        (target,) = eventually(tab.page, targets)
        tools.send("Extensions.triggerAction", {"id": self.id, "targetId": target})

    def press_shortcut(self, command):
        """In the tab in front. No test driver can press a key that the browser itself handles."""
        dispatch = """async (command) => {
            const [tab] = await chrome.tabs.query({active: true});
            chrome.commands.onCommand.dispatch(command, tab);
        }"""
        self.context.service_workers[-1].evaluate(dispatch, command)

    def expect_toolbar(self, tab, words):
        tab.page.bring_to_front()
        title = """async () => {
            const [tab] = await chrome.tabs.query({active: true});
            return chrome.action.getTitle({tabId: tab.id});
        }"""
        eventually(tab.page, lambda: words in self.options.evaluate(title))

    def suspend_background(self):
        tools = self.context.new_cdp_session(self.options)
        states = []
        tools.on("ServiceWorker.workerVersionUpdated", lambda event: states.extend(event["versions"]))
        tools.send("ServiceWorker.enable")
        tools.send("ServiceWorker.stopAllWorkers")
        eventually(self.options, lambda: any(state["runningStatus"] == "stopped" for state in states))

    def configure(self, script):
        """What a user does on the browser's extensions page. `script` is given the extension's id."""
        page = self.context.new_page()
        page.goto("chrome://extensions")
        page.evaluate("chrome.developerPrivate.updateProfileConfiguration({inDeveloperMode: true})")
        page.evaluate(script, self.id)
        close(page)

    def reload_extension(self, script):
        """Configures what makes the browser load the extension anew, which closes its pages.

        Returns the new background.
        """
        old, self.options = self.options, self.context.new_page()
        close(old)
        with self.context.expect_event("serviceworker") as started:
            self.configure(script)
        self.options.goto(f"{self.origin}/manifest.json")
        return started.value

    def stored(self):
        """Each stored search's query and number of results, oldest first."""
        searches = self.sidelight.ask("GET", "/v1/searches")["searches"]
        return [(search["query"], search["results"]) for search in reversed(searches)]

    def reset(self):
        for page in self.context.pages:
            if page != self.options:
                close(page)
        # Through the background, so as to come after any page or setting that a closed tab had sent it.
        self.options.evaluate("chrome.runtime.sendMessage({type: 'forgetAll'})")
        self.options.evaluate(CLEAR_SETTINGS)


@contextmanager
def installed(folder):
    with Sidelight(folder) as sidelight:
        sidelight.profile = folder / "profile"
        (sidelight.home / ".mozilla").mkdir()
        sidelight.run("setup", "--profile", sidelight.profile)
        yield sidelight


@contextmanager
def browsing(sidelight, engine):
    with chromium(
        sidelight.profile,
        extension=sidelight.extension,
        tls_port=engine.server_port,
        env=sidelight.env,
        args=["--enable-unsafe-extension-debugging"],
        ignore_default_args=["--disable-back-forward-cache"],
        viewport=WIDE,
    ) as context:
        yield Session(context, sidelight)
