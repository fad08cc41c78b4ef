"""The options page and the toolbar button in Firefox."""

import pytest
from selenium.webdriver.support.select import Select

TITLES = """return chrome.tabs.query({}).then((tabs) =>
    Promise.all(tabs.filter((tab) => !tab.active).map(({id}) => chrome.action.getTitle({tabId: id}))))"""


class Options:
    """The page, opened from the sidebar's menu, beside the tab of that search."""

    def __init__(self, fox):
        self.fox, self.driver = fox, fox.driver
        self.search_tab = self.driver.current_window_handle
        fox.search("mercury")
        fox.expect_text("10 results")
        fox.press("//*[@aria-label='Menu']")
        fox.press("//button[.='Options']")
        (self.tab,) = fox.until(lambda: set(self.driver.window_handles) - {self.search_tab})
        self.expect_text("Connected to the Sidelight app")

    def expect_text(self, text):
        self.driver.switch_to.window(self.tab)
        self.fox.until(lambda: text in self.fox.find("body").text)

    def wait_for(self, promise):
        self.fox.until(lambda: self.driver.execute_script(f"return {promise}"))

    def search(self, *arguments, **parameters):
        self.driver.switch_to.window(self.search_tab)
        self.fox.search(*arguments, **parameters)

    def expect_toolbar(self, words):
        """Of the search's tab. Only an extension's page can ask."""
        self.driver.switch_to.window(self.tab)
        self.fox.until(lambda: words in self.driver.execute_script(TITLES)[0])

    def answer_yes(self):
        self.fox.until(lambda: self.driver.switch_to.alert).accept()

    def close(self):
        self.driver.switch_to.window(self.tab)
        self.driver.execute_script("return chrome.storage.local.remove(['deeper', 'addedHosts'])")
        self.driver.close()
        self.driver.switch_to.window(self.search_tab)


@pytest.fixture
def options(fox):
    opened = Options(fox)
    yield opened
    opened.close()


def test_the_toolbar_says_working_off_or_no_daemon(fox, options, sidelight):
    options.expect_toolbar("is working")
    options.search("mercury", udm=2)
    options.expect_toolbar("is off")

    (registration,) = (sidelight.home / ".mozilla/native-messaging-hosts").iterdir()
    away = registration.rename(registration.with_suffix(".away"))
    try:
        sidelight.stop()  # Only now, or the options page could start it again.
        options.search("jaguar")
        fox.expect_text("sidelight setup")
        options.expect_toolbar("cannot reach")
    finally:
        away.rename(registration)
    options.search("jaguar")
    fox.expect_text("10 results")
    options.expect_toolbar("is working")


def test_a_pasted_host_is_asked_for_and_read_until_it_is_removed(fox, options):
    allowed = "chrome.permissions.contains({origins: ['https://searx.example/*']})"
    registered = "chrome.scripting.getRegisteredContentScripts().then(({length}) => length === %d)"
    fox.find("#address").send_keys("https://searx.example/search?q=otter")
    fox.press("//button[.='Add']")
    options.expect_text("Added searx.example.")
    assert fox.driver.execute_script(f"return {allowed}")
    options.wait_for(registered % 1)
    options.search("mercury", "searxng")
    fox.expect_text("10 results")

    options.expect_text("searx.example")
    fox.press("//*[@aria-label='Remove searx.example']")
    options.expect_text("Removed searx.example.")
    assert not fox.driver.execute_script(f"return {allowed}")
    options.wait_for(registered % 0)


def test_coming_back_from_a_result_in_another_tab_looks_deeper(fox, options):
    fox.press("//label[contains(., 'does not help')]")
    options.wait_for("chrome.storage.local.get('deeper').then(({deeper}) => deeper === 'needed')")
    fox.driver.switch_to.window(options.search_tab)
    fox.driver.execute_script("document.onvisibilitychange = () => (document.body.dataset.wasHidden = 'yes')")
    link = fox.find("a.zReHs")
    fox.driver.execute_script("arguments[0].target = '_blank'", link)
    link.click()
    (other,) = fox.until(lambda: set(fox.driver.window_handles) - {options.search_tab, options.tab})

    def comes_back_to_a_tab_that_was_hidden():
        """The driver can switch tabs so quickly that the page is never told."""
        fox.driver.switch_to.window(other)
        fox.driver.execute_async_script("requestAnimationFrame(() => requestAnimationFrame(arguments[0]))")
        fox.driver.switch_to.window(options.search_tab)
        return fox.find("body").get_attribute("data-was-hidden")

    fox.until(comes_back_to_a_tab_that_was_hidden)
    fox.expect_text("30 results")
    fox.driver.switch_to.window(other)
    fox.driver.close()


def test_searches_are_forgotten_and_kept_for_less_after_a_yes(fox, options, sidelight):
    assert len(sidelight.history()) == 1
    fox.press("//button[.='Forget all searches…']")
    options.answer_yes()
    options.expect_text("Every stored search is forgotten.")
    assert sidelight.history() == []

    Select(fox.find("select")).select_by_visible_text("7 days")
    options.answer_yes()
    options.expect_text("Saved.")
    assert sidelight.ask("GET", "/v1/settings")["retention_days"] == 7
