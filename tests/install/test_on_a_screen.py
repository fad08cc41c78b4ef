"""The first five minutes in a Chromium with a window, by real keys and clicks on a virtual screen."""

import os
import subprocess

import pytest
from playwright.sync_api import expect, sync_playwright

from support.browser import chromium_flags, chromium_program
from support.browser_session import Tab, eventually, installed
from support.engine import running_engine

pytestmark = pytest.mark.slow


class Screen:
    def __init__(self, display):
        # Without a bus, the file chooser is the browser's own and not the real desktop's.
        self.variables = {"DISPLAY": display, "WAYLAND_DISPLAY": "", "DBUS_SESSION_BUS_ADDRESS": "disabled:"}

    def do(self, *arguments):
        done = subprocess.run(["xdotool", *arguments], env=os.environ | self.variables, capture_output=True)
        return done.stdout.decode().split()

    def focus(self, page, title):
        """There is no window manager to do it."""
        window = eventually(page, lambda: self.do("search", "--onlyvisible", "--name", title))[-1]
        self.do("windowfocus", window, "mousemove", "--window", window, "300", "300")


@pytest.fixture
def screen(need):
    need("xdotool")
    command = [need("Xvfb"), "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1500x950x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        yield Screen(f":{server.stdout.readline().strip()}")
        server.terminate()


@pytest.fixture
def sidelight(tmp_path):
    with installed(tmp_path) as sidelight:
        yield sidelight.serve()


@pytest.fixture
def window(screen, sidelight):
    with running_engine() as engine, sync_playwright() as playwright:
        context = playwright.chromium.launch_persistent_context(
            sidelight.profile,
            executable_path=chromium_program(playwright),
            headless=False,
            no_viewport=True,
            args=["--window-size=1500,950", *chromium_flags(None, engine.server_port)],
            ignore_default_args=["--disable-extensions"],
            env=sidelight.env | screen.variables,
        )
        yield context
        context.close()


def test_load_unpacked_a_first_search_the_keys_and_a_permission_prompt(window, screen, sidelight):
    workbench = window.pages[0]
    workbench.goto(sidelight.workbench_url())
    folder = workbench.locator(".folder code").first.inner_text()

    extensions = window.new_page()
    extensions.goto("chrome://extensions")
    extensions.locator("#devMode").click()
    extensions.get_by_role("button", name="Load unpacked").click()
    screen.focus(extensions, "extension directory")
    screen.do("key", "ctrl+l", "type", folder)
    screen.do("sleep", "1", "key", "alt+o")
    expect(extensions.get_by_role("heading", name="Sidelight")).to_be_visible()
    cards = extensions.evaluate("chrome.developerPrivate.getExtensionsInfo()")
    (card,) = [card for card in cards if card["name"] == "Sidelight"]
    assert card["installWarnings"] == card["manifestErrors"] == card["runtimeErrors"] == []

    workbench.bring_to_front()
    expect(workbench.locator(".welcome")).to_contain_text("The extension is loaded")
    workbench.screenshot(path=sidelight.home / "loaded.png")
    with window.expect_page() as opened:
        workbench.get_by_role("link", name="Google").click()
    tab = Tab(opened.value).open()
    screen.focus(tab.page, "Chromium$")
    screen.do("key", "alt+shift+l")
    tab.expect_results(60)
    screen.do("key", "alt+shift+s")
    expect(tab.frame.locator("#panel")).to_be_hidden()

    options = window.new_page()
    options.goto(f"chrome-extension://{card['id']}/options/index.html")
    options.locator("#address").fill("searx.example")
    options.locator("#address").press("Enter")
    # The prompt opens on Deny, and takes no answer in its first moments.
    screen.do("sleep", "3", "key", "Tab", "Return")
    expect(options.locator("#added")).to_contain_text("Added")
    tab.search("mercury", "searxng").expect_results(10)
