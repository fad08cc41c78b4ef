"""A real Firefox that takes every host for a server on this machine."""

import os
from contextlib import contextmanager

from selenium import webdriver
from selenium.common import WebDriverException
from selenium.webdriver.support.wait import WebDriverWait

from support.browser import PATIENCE_SECONDS, missing, on_path
from support.engine import address


@contextmanager
def firefox(home, *, extension, tls_port, env):
    """A Selenium driver. Firefox looks for native hosts under `home`."""
    program = on_path("firefox-esr", "firefox") or missing("Firefox", "install your system's package")
    geckodriver = on_path("geckodriver") or missing("geckodriver", "put Mozilla's or conda-forge's on PATH")
    options = webdriver.FirefoxOptions()
    options.binary_location = program
    options.accept_insecure_certs = True
    options.add_argument("-headless")
    preferences = {
        "network.proxy.type": 0,
        "network.trr.mode": 5,
        "network.dns.native_https_query": False,
        "network.dns.forceResolve": "127.0.0.1",
        "network.socket.forcePort": f"443={tls_port};80={tls_port}",
        "network.captive-portal-service.enabled": False,
        "network.connectivity-service.enabled": False,
        # Stands in for the user's yes. Firefox still wants the request to come straight from a click or key.
        "extensions.webextOptionalPermissionPrompts": False,
        # As a public site, the engine is held to the same local network rules as a real one.
        "network.lna.enabled": True,
        "network.lna.blocking": True,
        "network.lna.address_space.public.override": f"127.0.0.1:443,127.0.0.1:{tls_port}",
    }
    for name, value in preferences.items():
        options.set_preference(name, value)
    os.environ.update(SE_OFFLINE="true", SE_AVOID_STATS="true")
    service = webdriver.FirefoxService(geckodriver, env={**env, "HOME": str(home)})
    with webdriver.Firefox(options, service) as driver:
        driver.set_window_size(1400, 900)
        driver.install_addon(str(extension), temporary=True)
        yield driver


class Firefox:
    def __init__(self, driver):
        self.driver = driver

    def until(self, condition):
        wait = WebDriverWait(self.driver, PATIENCE_SECONDS, 0.05, [WebDriverException])
        return wait.until(lambda _: condition())

    def find(self, selector):
        return self.driver.find_element("css selector", selector)

    def search(self, query, paging="link", **parameters):
        self.driver.get(address(paging, query, **parameters))

    def expect_text(self, text):
        """Leaves the driver in the sidebar's frame."""

        def shown():
            self.driver.switch_to.default_content()
            self.driver.switch_to.frame(
                self.find("html > div").shadow_root.find_element("css selector", "iframe")
            )
            return text in self.find("body").text

        self.until(shown)

    def click(self, text):
        self.expect_text(text)
        self.press(f"//footer//button[.='{text}']")

    def press(self, xpath):
        self.until(lambda: self.driver.find_element("xpath", xpath).click() or True)
