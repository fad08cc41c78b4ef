"""How soon a keystroke's list is painted in the sidebar, and what a long list of sites costs. Linux only."""

import json
import sys
from pathlib import Path
from statistics import median, quantiles
from typing import Any

import click

sys.path.insert(0, str(Path(__file__).parents[2] / "tests"))

from interfaces_data import as_read, installation
from measuring import Plain, header, read, row
from sidebar import WARM_UPS, delay, opening_searches, visit
from support.browser_unwatched import unwatched
from support.engine import address, running_engine

TARGET = "50 ms"
RESULTS = 100
RULES = 10_000

# Types as a person does, a letter every 150 ms. Each time runs from the input event to the end of the frame
# that draws the new list: a task posted from an animation frame runs after that frame is painted.
TYPE = """(async (text) => {
    const until = (test) => new Promise((resolve) => {
        const observer = new MutationObserver(() => test() && (observer.disconnect(), resolve()));
        observer.observe(document.body, {subtree: true, childList: true, attributes: true});
        if (test()) resolve();
    });
    const painted = () => new Promise((done) => requestAnimationFrame(() => scheduler.postTask(done)));
    await until(() => document.querySelector(".want input"));
    document.querySelector("#slim h1 button")?.click();
    await until(() => !document.querySelector("#panel").hidden);
    const box = document.querySelector(".want input");
    const times = [];
    for (const letter of text) {
        await new Promise((resolve) => setTimeout(resolve, 150));
        const start = performance.now();
        box.value += letter;
        box.dispatchEvent(new Event("input"));
        await until(() => document.querySelector(".steered[aria-busy=false]"));
        await painted();
        if (letter !== " ") times.push(performance.now() - start);
    }
    if (document.querySelector(".steered .callout")) throw new Error("The daemon did not rank.");
    return times;
})"""


def searches_with_wants() -> list[tuple[Plain, str]]:
    """Real searches of full length, each with the name of its first subtopic to type."""
    pairs = zip(read("labelled/ambient"), read("labelled/ambient.gold"), strict=True)
    full = [(search, gold) for search, gold in pairs if len(search["results"]) == RESULTS]
    return [(search, next(iter(gold["subtopics"].values()))[:24].strip()) for search, gold in full]


def keystrokes(sidelight: Any, browser: Any, search: Plain, want: str) -> list[float]:
    profile = browser.evaluate("iframe", "chrome.storage.local.get('profile')")["profile"]
    later = as_read(search["results"][10:])
    sidelight.post_page(search["query"], later, 2, scope=f"{profile} www.google.com")
    visit(browser, address("link", search["query"]))
    assert browser.evaluate("iframe", "parseInt(document.querySelector('.refine-bar p').textContent)") > 90
    times: list[float] = browser.evaluate("iframe", f"{TYPE}({json.dumps(want)})")
    return times


def report(name: str, times: list[float], target: str = "") -> None:
    slow = quantiles(times, n=10, method="inclusive")[-1]
    print(row(name, f"{median(times):.0f} ms", f"{slow:.0f} ms", target, str(len(times))), flush=True)


@click.command(help=__doc__)
@click.option("--runs", default=8, show_default=True, type=click.IntRange(2))
def main(runs: int) -> None:
    with installation() as sidelight, running_engine() as engine, unwatched(sidelight, engine) as browser:
        typed, opened = searches_with_wants()[:runs], opening_searches()[: WARM_UPS + runs]
        for search in [search for search, _ in typed] + opened:
            engine.searches[search["query"]] = as_read(search["results"])
        visit(browser, address("link", opened[0]["query"]))
        browser.evaluate("iframe", "chrome.storage.local.set({deeper: 'pressed'})")
        print(header("Painted", "Median", "90th percentile", "Target", "Recorded"))

        times = [keystrokes(sidelight, browser, search, want) for search, want in typed]
        report(f"A keystroke's list, on {RESULTS} results", [t for each in times for t in each[1:]], TARGET)
        report("The first keystroke, with no pause after entering the box", [each[0] for each in times])

        for count in (0, RULES):
            sites = json.dumps([f"site{number}.example.org" for number in range(count)])
            browser.evaluate("iframe", f"chrome.storage.local.set({{hiddenSites: {sites}}})")
            sidelight.ask("DELETE", "/v1/searches")
            delays = [delay(browser, "link", search) for search in opened][WARM_UPS:]
            report(f"A new search's groups, with {count:,} hidden sites", list(filter(None, delays)))


if __name__ == "__main__":
    main()
