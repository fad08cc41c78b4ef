"""Firefox with the archive that set-up makes for it: the toolbar's own button, and a private window."""

import pytest

from support.browser_firefox import Firefox, firefox
from support.browser_session import installed
from support.engine import running_engine

pytestmark = pytest.mark.slow

ID = "sidelight@sidelight.invalid"
BUTTON = "sidelight_sidelight_invalid-browser-action"
PIN = f"CustomizableUI.addWidgetToArea('{BUTTON}', 'nav-bar')"
ALLOW_IN_PRIVATE = f"""return (async () => {{
    const module = "resource://gre/modules/ExtensionPermissions.sys.mjs";
    const {{ ExtensionPermissions }} = ChromeUtils.importESModule(module);
    const permissions = ["internal:privateBrowsingAllowed"];
    await ExtensionPermissions.add("{ID}", {{ permissions, origins: [] }});
    await (await AddonManager.getAddonByID("{ID}")).reload();
}})()"""


@pytest.fixture(scope="module")
def sidelight(tmp_path_factory):
    with installed(tmp_path_factory.mktemp("user")) as sidelight:
        yield sidelight


@pytest.fixture(scope="module")
def fox(sidelight):
    archive = sidelight.data / "extension-firefox/sidelight.zip"
    env = sidelight.env | {"MOZ_REMOTE_ALLOW_SYSTEM_ACCESS": "1"}  # Lets the driver reach the toolbar.
    with (
        running_engine() as engine,
        firefox(sidelight.home, extension=archive, tls_port=engine.server_port, env=env) as driver,
    ):
        yield Firefox(driver)


def in_the_browser(fox, script):
    with fox.driver.context(fox.driver.CONTEXT_CHROME):
        return fox.driver.execute_script(script)


def test_the_toolbar_s_button_groups_any_page_and_stores_nothing(fox, sidelight):
    fox.driver.get("https://library.example/links")
    in_the_browser(fox, PIN)
    with fox.driver.context(fox.driver.CONTEXT_CHROME):
        fox.until(lambda: fox.find(f"#{BUTTON} .unified-extensions-item-action-button")).click()
    fox.expect_text("60 results")
    assert sidelight.history() == []


def test_a_private_window_s_pages_join_and_stay_off_the_disk(fox, sidelight):
    in_the_browser(fox, ALLOW_IN_PRIVATE)
    before = set(fox.driver.window_handles)
    in_the_browser(fox, "OpenBrowserWindow({private: true})")
    (private,) = fox.until(lambda: set(fox.driver.window_handles) - before)
    fox.driver.switch_to.window(private)
    fox.search("mercury")
    fox.expect_text("10 results")
    fox.search("mercury", start=10)
    fox.expect_text("20 results")
    fox.expect_text("Private")
    assert sidelight.history() == [] and sidelight.files_holding("note17") == []
