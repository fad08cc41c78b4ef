"""Retakes the pictures in docs/images, with the real extension and daemon.

The search in screenshots.json is invented. Its groups and finds are whatever Sidelight gives for it.
"""

import json
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from support.browser_session import Session, browsing, installed
from support.engine import JAGUAR, Engine, running_engine
from support.shared import ROOT

IMAGES = ROOT / "docs/images"
SEARCH = json.loads(Path(__file__).with_suffix(".json").read_text("utf-8"))
NEED = "smells bad"
WIDTH, HEIGHT = 1240, 900
PANEL_WIDTH = 444  # With its margins.


def take_sidebar(session: Session, engine: Engine) -> None:
    engine.searches[SEARCH["query"]] = SEARCH["results"]
    session.set(deeper="pressed")
    tab = session.tab()
    tab.page.set_viewport_size({"width": WIDTH, "height": HEIGHT})
    tab.search(SEARCH["query"]).look_deeper("last page")
    tab.frame.get_by_role("heading", name="Sidelight").hover()
    tab.page.locator("[data-text-ad]").evaluate("(ad) => ad.remove()")
    tab.page.wait_for_timeout(500)  # For the marks, which lie where no locator reaches.
    tab.page.screenshot(path=IMAGES / "sidebar.png")

    tab.frame.get_by_role("searchbox").fill(NEED)
    tab.frame.locator(".steered .result").first.wait_for()
    panel = {"x": WIDTH - PANEL_WIDTH, "y": 0, "width": PANEL_WIDTH, "height": HEIGHT}
    tab.page.screenshot(path=IMAGES / "box.png", clip=panel)


def take_workbench(session: Session) -> None:
    for query, word in [
        ("jaguar habitat", "habitat"),
        ("fender jaguar", "Fender"),
        ("jaguar e-type", "E-Type"),
    ]:
        session.sidelight.post_page(query, [row for row in JAGUAR if word in row["title"] + row["snippet"]])
    page = session.context.new_page()
    page.goto(session.sidelight.workbench_url())
    page.locator(".tile").first.wait_for()
    page.screenshot(path=IMAGES / "workbench.png")


def main() -> None:
    with (
        TemporaryDirectory() as folder,
        running_engine() as engine,
        installed(Path(folder)) as sidelight,
        browsing(sidelight, engine) as session,
    ):
        take_sidebar(session, engine)
        take_workbench(session)


if __name__ == "__main__":
    main()
