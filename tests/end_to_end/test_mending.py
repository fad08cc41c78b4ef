"""What breaks between browser and daemon mends itself, or the sidebar says what to do."""

import json
import os
import signal
import socket
from contextlib import contextmanager

from playwright.sync_api import expect

from support.browser_session import eventually


@contextmanager
def no_host(sidelight):
    (registration,) = (sidelight.profile / "NativeMessagingHosts").iterdir()
    sidelight.stop()
    away = registration.rename(registration.with_suffix(".away"))
    try:
        yield
    finally:
        away.rename(registration)


@contextmanager
def frozen(sidelight):
    pid = sidelight.address["pid"]
    os.kill(pid, signal.SIGSTOP)
    try:
        yield
    finally:
        os.kill(pid, signal.SIGCONT)


def test_with_no_host_it_says_how_to_mend_that_and_the_page_still_works(browser, tab):
    tab.search("jaguar").expect_results(10)  # The daemon that the installation starts is now up.
    with no_host(browser.sidelight):
        tab.search("mercury").expect_text("sidelight setup")
        tab.expect_text("The browser says: Specified native messaging host not found.")
        browser.expect_toolbar(tab, "cannot reach")
        browser.click_toolbar(tab)
        expect(tab.frame.locator("#panel :focus")).to_have_text("Try again")
        tab.page.click("#pnnext")
        tab.page.wait_for_url("**start=10")
        tab.expect_text("sidelight setup")
    tab.button("Try again").click()
    tab.expect_results(10)
    browser.expect_toolbar(tab, "is working")


def test_trying_again_after_a_failure_to_forget_forgets(browser, tab):
    tab.search("mercury").open().expect_results(10)
    with no_host(browser.sidelight):
        tab.button("Menu").click()
        tab.button("Forget this search").click()
        tab.expect_text("Forgetting did not finish")
    tab.button("Try again").click()
    tab.expect_text("Search forgotten")
    assert browser.stored() == []


def test_a_frozen_daemon_is_named_and_still_waited_for(browser, tab):
    tab.search("jaguar").expect_results(10)
    with frozen(browser.sidelight):
        tab.search("mercury").expect_text("slow to answer")
    tab.expect_results(10)
    expect(tab.frame.locator(".callout")).to_have_count(0)


def test_back_finds_the_answer_that_was_still_owed_when_the_page_was_left(browser, tab):
    tab.search("jaguar").expect_results(10)
    with frozen(browser.sidelight):
        tab.search("mercury").expect_text("Grouping")
        tab.page.evaluate("window.isSamePage = true")
        tab.page.locator("h3").first.click()
        tab.page.wait_for_url("https://site0.example/0")
    eventually(tab.page, lambda: ("mercury", 10) in browser.stored())
    tab.back()
    tab.expect_results(10)
    assert tab.page.evaluate("window.isSamePage")


def test_a_daemon_that_left_comes_back_unnoticed(browser, tab):
    tab.search("mercury").expect_results(10)
    browser.sidelight.stop()
    tab.look_deeper("last page")
    tab.expect_results(30)


def test_a_killed_daemon_loses_nothing_and_whoever_takes_its_port_gets_no_search(browser, tab):
    tab.search("mercury").expect_results(10)
    old = browser.sidelight.address
    os.kill(old["pid"], signal.SIGKILL)

    def take_port():
        try:
            return socket.create_server(("127.0.0.1", old["port"]))
        except OSError:
            return None

    with eventually(tab.page, take_port) as squatter:
        squatter.setblocking(False)
        tab.search("mercury", start=10).expect_results(20)
        try:
            with squatter.accept()[0] as caller:
                caller.setblocking(False)  # A browser may connect and say nothing.
                heard = caller.recv(10_000)
        except BlockingIOError:
            heard = b""
    assert b"mercury" not in heard


def test_pages_held_only_in_memory_are_sent_again_to_a_new_daemon(browser, tab, engine):
    tab.search("jaguar").expect_results(10)
    browser.sidelight.ask("PUT", "/v1/settings", {"retention_days": 0})
    try:
        tab.search("mercury").expect_results(10)
        browser.sidelight.stop()
        tab.look_deeper("last page")
        tab.expect_results(30)
        assert browser.stored() == []
    finally:
        browser.sidelight.ask("PUT", "/v1/settings", {"retention_days": 30})


def test_the_sidebar_outlives_a_suspended_background(browser, tab):
    tab.search("mercury").expect_results(10)
    browser.suspend_background()
    tab.look_deeper("last page")
    tab.expect_results(30)


def test_a_missing_model_is_told_of_once_with_its_remedy(browser, tab, tmp_path):
    sidelight = browser.sidelight
    sidelight.stop()
    usual = sidelight.env
    sidelight.env = usual | {"SIDELIGHT_MODEL": str(tmp_path)}
    try:
        sidelight.serve()
        tab.search("mercury").expect_text("The sentence model is missing")
        expect(tab.frame.locator(".callout code")).to_contain_text("setup")
        eventually(tab.page, lambda: "missing" in browser.storage().get("told", []))
        tab.button("Dismiss").click()
        expect(tab.frame.locator(".callout")).to_have_count(0)
        tab.search("jaguar").open().expect_results(10)
        expect(tab.frame.locator(".callout")).to_have_count(0)
    finally:
        sidelight.env = usual
        sidelight.stop()


def test_a_refusal_is_shown_and_never_taken_for_success(browser, tab, engine):
    query = "long " * 1000
    engine.searches[query] = engine.searches["jaguar"]
    tab.search(query).expect_text("refused the request")
    tab.expect_text("query")
    assert browser.stored() == []


def test_the_engines_page_is_barred_from_loopback_while_the_extension_works(browser, tab, engine):
    engine.policy = ""
    tab.search("mercury").expect_results(10)
    attempt = "url => fetch(url, {mode: 'no-cors'}).then(() => 'reached', () => 'barred')"
    assert tab.page.evaluate(attempt, f"http://127.0.0.1:{browser.sidelight.address['port']}/") == "barred"


def test_withheld_access_to_loopback_is_named(browser, tab):
    access = "id => chrome.developerPrivate.updateExtensionConfiguration({extensionId: id, hostAccess: '%s'})"
    browser.configure(access % "ON_SPECIFIC_SITES")
    browser.configure("id => chrome.developerPrivate.addHostPermission(id, 'https://www.google.com/*')")
    try:
        tab.search("mercury").expect_text("needs access to 127.0.0.1")
    finally:
        browser.configure(access % "ON_ALL_SITES")
    tab.button("Try again").click()
    tab.expect_results(10)


def test_with_new_files_on_disk_the_extension_reloads_itself_and_open_pages_say_so(browser, tab):
    def version_after_reloading(cause):
        spare = browser.context.new_page()  # Reloading closes the extension's own pages.
        with browser.context.expect_event("serviceworker"):
            cause()
        browser.options = spare
        spare.goto(f"{browser.origin}/manifest.json")
        return spare.evaluate("chrome.runtime.getManifest().version")

    old = browser.tab().search("jaguar").open()
    browser.configure("() => {}")  # Developer mode, in which a folder is loaded.
    file = browser.sidelight.extension / "manifest.json"
    manifest = json.loads(file.read_text())
    file.write_text(json.dumps(manifest | {"version": "0.0.1"}))
    assert version_after_reloading(lambda: tab.search("mercury")) == "0.0.1"
    expect(old.page.get_by_role("status")).to_contain_text("Sidelight was updated")

    # The app is now the newer, as after an upgrade by pip alone. Its host renews the extension's files.
    reload = tab.page.get_by_role("button", name="Reload")
    assert version_after_reloading(reload.click) == manifest["version"]
    reload.click()
    tab.expect_results(10)
