import pytest

from support.browser_firefox import Firefox, firefox
from support.browser_session import browsing, installed
from support.engine import running_engine


@pytest.fixture(scope="module")
def engine_server():
    with running_engine() as server:
        yield server


@pytest.fixture
def engine(engine_server):
    engine_server.reset()
    return engine_server


@pytest.fixture(scope="module")
def sidelight(tmp_path_factory):
    with installed(tmp_path_factory.mktemp("user")) as sidelight:
        yield sidelight


@pytest.fixture(scope="module")
def open_browser(sidelight, engine_server):
    with browsing(sidelight, engine_server) as session:
        yield session


@pytest.fixture
def browser(open_browser, engine):
    yield open_browser
    open_browser.reset()


@pytest.fixture
def tab(browser):
    return browser.tab()


@pytest.fixture(scope="module")
def driver(sidelight, engine_server):
    port = engine_server.server_port
    with firefox(
        sidelight.home, extension=sidelight.firefox_extension, tls_port=port, env=sidelight.env
    ) as driver:
        yield driver


@pytest.fixture
def fox(driver, sidelight, engine):
    yield Firefox(driver)
    driver.get("about:blank")
    sidelight.ask("DELETE", "/v1/searches")
