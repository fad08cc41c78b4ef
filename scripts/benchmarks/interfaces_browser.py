"""The workbench in Chromium, for interfaces.py."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from support.browser import chromium
from support.browser_session import WIDE

# Waits until the bench is no longer busy, and a frame is drawn.
DROP = """async (text) => {
    const bench = document.querySelector("#bench");
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "results.csv"));
    const start = performance.now();
    await new Promise((resolve) => {
        const observer = new MutationObserver(() => bench.ariaBusy === "false" && resolve());
        observer.observe(bench, {attributeFilter: ["aria-busy"]});
        dispatchEvent(new DragEvent("drop", {dataTransfer}));
    });
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    const refusal = document.querySelector("#refusal").textContent;
    if (refusal) throw new Error(refusal);
    return performance.now() - start;
}"""


@contextmanager
def dropping(sidelight: Any) -> Iterator[Callable[[Path], float]]:
    """Gives the milliseconds from dropping a file on the workbench to its groups on the screen."""
    with chromium(sidelight.profile, viewport=WIDE) as context:
        page = context.pages[0]
        page.goto(sidelight.workbench_url())
        page.wait_for_selector("#bench[aria-busy=false]")
        yield lambda file: float(page.evaluate(DROP, file.read_text("utf-8")))
