"""How long after an engine's results the sidebar's clusters are painted, in Chromium. Linux only."""

import json
import sys
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median, quantiles
from typing import Any

import click

sys.path.insert(0, str(Path(__file__).parents[2] / "tests"))

from interfaces_data import as_read, installation
from measuring import Plain, header, read, row
from sidelight import cluster
from support.browser_unwatched import unwatched
from support.engine import address, running_engine

TARGET = "100 ms"
WARM_UPS = 2
COLD_RUNS = 7
FEWEST_CLUSTERS = 2  # With fewer, the panel does not open by itself.
# Looking for the sidebar any sooner would compete with it for the processor.
SETTLING_SECONDS = 1.5

# The browser's own records of the largest text so far, each with when it reached the screen.
PAINTS = """const observer = new PerformanceObserver(() => {});
observer.observe({type: "largest-contentful-paint", buffered: true});
const paints = observer.takeRecords();
const time = (paint) => paint && performance.timeOrigin + paint.startTime;"""
RESULTS_PAINTED = f"""(() => {{
    {PAINTS}
    return time(paints.find(({{element}}) => element?.closest("main")));
}})()"""
# A panel drawn before its frame has grown out of the slim tab may leave no record, or only its logo's.
# A record has no element if it is of the slim tab, which comes first, or of the box's placeholder, which is
# painted with the groups.
CLUSTERS_PAINTED = f"""(async () => {{
    const pause = () => new Promise((resolve) => setTimeout(resolve, 200));
    while (!document.querySelector(".opener")) await pause();
    await pause();
    {PAINTS}
    const isOfPanel = ({{element}}, index) => element?.matches("#panel :not(#header *)") ?? index > 0;
    return time(paints.findLast(isOfPanel));
}})()"""


def opening_searches() -> list[Plain]:
    """Real searches whose first page opens the panel."""
    searches = read("labelled/web") + read("labelled/ambient")
    return [s for s in searches if len(cluster(s["results"][:10], s["query"]).clusters) >= FEWEST_CLUSTERS]


def visit(browser: Any, url: str) -> None:
    browser.evaluate("page", f"void setTimeout(() => location.replace({json.dumps(url)}), 50)")
    time.sleep(SETTLING_SECONDS)


def delay(browser: Any, paging: str, search: Plain) -> float | None:
    visit(browser, address(paging, search["query"]))
    clusters, results = (
        browser.evaluate("iframe", CLUSTERS_PAINTED),
        browser.evaluate("page", RESULTS_PAINTED),
    )
    return clusters - results if clusters and results else None


def report(
    name: str, timed: Callable[[Plain], float | None], searches: list[Plain], target: str = ""
) -> None:
    runs = list(map(timed, searches))[WARM_UPS:]
    delays = [run for run in runs if run is not None]
    slow = quantiles(delays, n=10, method="inclusive")[-1]
    recorded = f"{len(delays)} of {len(runs)}"
    print(row(name, f"{median(delays):.0f} ms", f"{slow:.0f} ms", target, recorded), flush=True)


@click.command(help=__doc__)
@click.option("--runs", default=15, show_default=True, type=click.IntRange(2))
def main(runs: int) -> None:
    def new(paging: str, search: Plain) -> float | None:
        """Vectors are kept with their search alone, so with none stored the model reads every text."""
        sidelight.ask("DELETE", "/v1/searches")
        return delay(browser, paging, search)

    def cold(search: Plain) -> float | None:
        sidelight.ask("DELETE", "/v1/searches")
        visit(browser, "about:blank")
        sidelight.stop()
        return delay(browser, "link", search)

    with installation() as sidelight, running_engine() as engine, unwatched(sidelight, engine) as browser:
        searches = opening_searches()[: WARM_UPS + runs]
        engine.searches = {search["query"]: as_read(search["results"]) for search in searches}
        visit(browser, address("link", searches[0]["query"]))
        # Until the user has said when to look deeper, the panel opens to ask, without waiting for clusters.
        browser.evaluate("iframe", "chrome.storage.local.set({deeper: 'pressed'})")
        print(header("Sidebar painted after the results", "Median", "90th percentile", "Target", "Recorded"))
        report("A new search, results drawn by a script", lambda s: new("button", s), searches, TARGET)
        report("A new search, results in the page's HTML", lambda s: new("link", s), searches, TARGET)
        report("The same, with the daemon not running", cold, searches[: WARM_UPS + COLD_RUNS])


if __name__ == "__main__":
    main()
