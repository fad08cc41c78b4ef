"""The options page, in the real extension with its daemon."""

import pytest
from playwright.sync_api import expect

from support.browser import EXTENSION, background, chromium
from support.browser_session import browsing, eventually, installed
from support.engine import mercury, running_engine
from support.view import assert_accessible

UBLACKLIST = r"""---
name: A list
---
# A comment
*://*.farm.example/* # And another
*://www.pins.example/*
*://*.zip/*
*://*.spared.example/*
@*://*.spared.example/*
@1 *://*.good.example/*

*://forum.example/off-topic/*
https://news.example/one-page
*://*.shop.example/* @if($category="images")
*://*/*
/copy\.(net|org)/
title *= "spam.example"
@*://other.example/*
"""


@pytest.fixture(scope="class")
def session(tmp_path_factory):
    with installed(tmp_path_factory.mktemp("user")) as sidelight, running_engine() as engine:
        engine.searches["mercury"] = mercury(10)
        with browsing(sidelight, engine) as opened:
            yield opened


@pytest.fixture
def page(session):
    with session.context.expect_page() as opened:
        session.options.evaluate("chrome.runtime.openOptionsPage()")
    expect(opened.value.get_by_text("Connected to the Sidelight app")).to_be_visible()
    yield opened.value
    session.reset()


def paste(page, address):
    page.get_by_label("The site's address").fill(address)
    page.keyboard.press("Enter")


def answer_prompt(page, allowed):
    """A headless browser shows no prompt, so this stands in for it."""
    page.evaluate("(allowed) => { chrome.permissions.request = async () => allowed; }", allowed)


def answer_question(page, *, yes):
    page.once("dialog", lambda dialog: dialog.accept() if yes else dialog.dismiss())


def expect_setting(session, name, value):
    eventually(session.options, lambda: session.storage().get(name) == value)


def is_allowed(page, pattern):
    return page.evaluate("(origins) => chrome.permissions.contains({origins})", [pattern])


class TestWithDaemon:
    def test_the_daemon_hears_of_the_extension_before_any_search(self, session):
        eventually(session.options, lambda: session.sidelight.address)
        assert session.sidelight.ask("GET", "/v1/status")["extension_seen"]

    def test_the_switch_for_private_windows_is_brought_into_view(self, session, page):
        expect(page.get_by_text("Sidelight is off in private windows")).to_be_visible()
        with session.context.expect_page() as opened:
            page.get_by_role("button", name="Go to the switch").click()
        expect(opened.value.locator("#allow-incognito")).to_be_in_viewport()

    def test_pasted_host_is_read_also_at_www_until_it_is_removed(self, session, page):
        pattern = "https://www.bare.example/*"
        # What a yes to the prompt leaves behind. The page still has to ask for the permission.
        for granted in (pattern, "https://bare.example/*"):
            session.configure(f"id => chrome.developerPrivate.addHostPermission(id, '{granted}')")
        paste(page, "https://bare.example/search?q=private+words")
        expect(page.locator("#added")).to_contain_text("Added bare.example.")
        assert is_allowed(page, pattern)
        assert "private" not in str(session.storage())
        registered = "chrome.scripting.getRegisteredContentScripts()"
        eventually(page, lambda: page.evaluate(registered))
        session.tab().page.goto("https://bare.example/search?q=mercury")
        eventually(page, lambda: session.stored() == [("mercury", 10)])

        page.get_by_role("button", name="Remove bare.example").click()
        expect(page.locator("#added")).to_have_text("Removed bare.example.")
        assert not is_allowed(page, pattern)
        eventually(page, lambda: not page.evaluate(registered))

    def test_addresses_as_people_paste_them(self, session, page):
        answer_prompt(page, True)
        for pasted, patterns in {
            " Searx.Example ": ["https://searx.example/*"],
            "find.example:8443/searx/search?q=a b": ["https://find.example/*"],
            "<https://user:secret@login.example/>": ["https://login.example/*"],
            "http://plain.example": ["http://plain.example/*"],
            "localhost:8888": ["https://localhost/*", "http://localhost/*"],
            "nas:8080/search": ["https://nas/*", "http://nas/*"],
            "192.168.1.5": ["https://192.168.1.5/*", "http://192.168.1.5/*"],
            "bücher.example": ["https://xn--bcher-kva.example/*"],
            "searx.lan": ["https://searx.lan/*", "http://searx.lan/*"],
        }.items():
            session.set(addedHosts=[])
            paste(page, pasted)
            expect_setting(session, "addedHosts", patterns)
            expect(page.get_by_label("The site's address")).to_have_value("")
        paste(page, "www.searx.lan")
        expect(page.locator("#added")).to_have_text("Sidelight already works on www.searx.lan.")
        expect(page.locator("#hosts .name")).to_have_text(["searx.lan"])
        page.get_by_role("button", name="Remove searx.lan").click()
        expect_setting(session, "addedHosts", [])

    @pytest.mark.parametrize(
        "pasted",
        ["", "my search", "searxng", "*", "https://*.example/*", "*://*/*", "ftp://a.example", "about:blank"],
    )
    def test_what_is_not_one_site_is_refused(self, session, page, pasted):
        answer_prompt(page, True)
        paste(page, pasted)
        expect(page.locator("#added")).to_contain_text("not a site's address")
        assert "addedHosts" not in session.storage()

    def test_refused_and_built_in_hosts_are_not_added(self, session, page):
        answer_prompt(page, False)
        paste(page, "searx.example")
        expect(page.locator("#added")).to_contain_text("did not allow access to searx.example")
        for pasted, engine in {
            "https://www.google.de/search?q=otter": "Google",
            "bing.com": "Bing",
            "google.com": "Google",
            "www.duckduckgo.com": "DuckDuckGo",
            "yahoo.com": "Yahoo",
        }.items():
            paste(page, pasted)
            expect(page.locator("#added")).to_have_text(f"Sidelight already works on {engine}.")
        assert "addedHosts" not in session.storage()

    def test_removing_an_instance_on_this_computer_keeps_the_daemon(self, page):
        paste(page, "http://127.0.0.1:8888")
        page.get_by_role("button", name="Remove http://127.0.0.1").click()
        expect(page.locator("#added")).to_contain_text("Removed")
        assert is_allowed(page, "http://127.0.0.1/*")

    def test_looking_deeper_and_hidden_sites_by_keyboard(self, session, page):
        session.set(hiddenSites=["b.example", "<b>a</b>.example"])
        page.get_by_label("When the first page does not help").press("ArrowDown")
        expect_setting(session, "deeper", "always")

        page.get_by_role("button", name="Show <b>a</b>.example again").press("Enter")
        expect_setting(session, "hiddenSites", ["b.example"])
        expect(page.get_by_role("button", name="Show b.example again")).to_be_focused()

    def test_sites_are_typed_in_or_opened_as_a_ublacklist_list_and_saved(self, session, page, tmp_path):
        field, told = page.get_by_label("Sites, or a uBlacklist list"), page.locator("#sites-added")
        for typed, button, said in [
            ("WWW.Docs.Example, bücher.example\nhttps://wiki.example/", "Pin", "Pinned 3 sites."),
            ("https://www.wiki.example/a/page?x=1", "Hide", "Hid 1 site."),
            (
                "my favourite.example",
                "Pin",
                "Found no site, such as example.org. 1 other rule was passed over",
            ),
        ]:
            field.fill(typed)
            page.get_by_role("button", name=button, exact=True).click()
            expect(told).to_contain_text(said)
        # As Notepad saves it.
        (tmp_path / "list.txt").write_text(UBLACKLIST, encoding="utf-8-sig", newline="\r\n")
        page.locator("#site-file").set_input_files(tmp_path / "list.txt")
        expect(told).to_contain_text("Pinned 1 site. Hid 3 sites. 7 other rules were passed over")
        lists = {
            "hiddenSites": ["wiki.example", "farm.example", "=www.pins.example", "zip"],
            "pinnedSites": ["docs.example", "xn--bcher-kva.example", "good.example"],
        }
        assert lists.items() <= session.storage().items()

        with page.expect_download() as saved:
            page.get_by_role("button", name="Save my list").click()
        session.set(hiddenSites=[], pinnedSites=[])
        page.locator("#site-file").set_input_files(saved.value.path())
        expect(told).to_have_text("Pinned 3 sites. Hid 4 sites.")
        assert lists.items() <= session.storage().items()

    def test_a_long_list_is_searched_and_removed_at_once(self, session, page):
        session.set(hiddenSites=[f"site{number}.example" for number in range(10_000)])
        expect(page.locator("#sites .name")).to_have_count(10)
        page.get_by_label("Find a site").fill("site999")
        answer_question(page, yes=True)
        page.get_by_role("button", name="Remove all").click()
        eventually(page, lambda: len(session.storage()["hiddenSites"]) == 10_000 - 11)

    def test_searches_are_forgotten_only_after_a_yes(self, session, page):
        session.sidelight.post_page("mercury", mercury(10))
        forget = page.get_by_role("button", name="Forget all searches")
        answer_question(page, yes=False)
        with page.expect_event("dialog"):
            forget.click()
        assert session.stored() == [("mercury", 10)]
        answer_question(page, yes=True)
        forget.click()
        expect(page.get_by_text("Every stored search is forgotten.")).to_be_visible()
        assert session.stored() == []

    def test_shorter_keeping_needs_a_yes(self, session, page):
        def kept_for(days):
            return session.sidelight.ask("GET", "/v1/settings")["retention_days"] == days

        period = page.get_by_label("Keep searches for")
        answer_question(page, yes=False)
        period.select_option(label="Keep nothing")
        expect(period).to_have_value("30")
        assert kept_for(30)
        answer_question(page, yes=True)
        period.select_option(label="7 days")
        expect(page.get_by_text("Saved.")).to_be_visible()
        assert kept_for(7)
        period.select_option(label="30 days")
        eventually(page, lambda: kept_for(30))

        session.sidelight.ask("PUT", "/v1/settings", {"retention_days": 365})
        answer_question(page, yes=False)
        period.select_option(label="90 days")
        expect(period).to_have_value("365")
        session.sidelight.ask("PUT", "/v1/settings", {"retention_days": 30})

    def test_workbench_opens_signed_in(self, session, page):
        session.sidelight.post_page("quicksilver", mercury(10))
        with session.context.expect_page() as opened:
            page.get_by_role("button", name="Open past searches").click()
        expect(opened.value.get_by_text("quicksilver").first).to_be_visible()

    @pytest.mark.parametrize(("scheme", "width"), [("light", 1000), ("dark", 1000), ("light", 320)])
    def test_every_section_is_accessible_and_fits(self, session, page, tmp_path, scheme, width):
        session.set(
            addedHosts=["https://searx.example.org/*", "http://127.0.0.1/*"],
            restingUntil={"bing": 10**14},
            hiddenSites=["pins.example", "a-very-long-name-for-a-site-that-nobody-wants-to-see.example"],
        )
        page.emulate_media(color_scheme=scheme)
        page.set_viewport_size({"width": width, "height": 700})
        paste(page, "my search")
        for text in ("Access was taken away", "because Bing turned", "pins.example", "not a site's address"):
            expect(page.get_by_text(text)).to_be_visible()
        page.screenshot(path=tmp_path / "options.png", full_page=True)
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        assert_accessible(page)

    def test_lost_access_to_the_daemon_is_asked_for_again(self, session, page):
        access = (
            "id => chrome.developerPrivate.updateExtensionConfiguration({extensionId: id, hostAccess: '%s'})"
        )
        session.configure(access % "ON_CLICK")
        expect(page.get_by_text("may not reach the Sidelight app")).to_be_visible()
        assert_accessible(page)
        page.evaluate("() => { chrome.permissions.request = (wanted) => { window.wanted = wanted; }; }")
        page.get_by_role("button", name="Allow again").click()
        assert page.evaluate("wanted") == {"origins": ["http://127.0.0.1/*"]}
        session.configure(access % "ON_ALL_SITES")
        expect(page.get_by_text("Connected to the Sidelight app")).to_be_visible()


def test_without_a_daemon_it_says_how_to_set_one_up(tmp_path):
    with chromium(tmp_path / "profile", extension=EXTENSION) as context:
        page = context.new_page()
        page.goto(background(context).url.replace("background/index.js", "options/index.html"))
        expect(page.locator(".callout")).to_contain_text("sidelight setup")
        expect(page.get_by_label("Keep searches for")).to_have_count(0)
        page.screenshot(path=tmp_path / "options.png", full_page=True)
        assert_accessible(page)
        page.get_by_label("Only when I press").check()
        eventually(page, lambda: page.evaluate("chrome.storage.local.get()").get("deeper") == "pressed")
