"""The daemon's speed, memory and dependability, each beside its target. Linux only."""

import json
import multiprocessing
import os
import random
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection
from itertools import count
from pathlib import Path
from statistics import median

import click

from measuring import Plain, header, milliseconds, read, resident_mebibytes, row, store_pages, yardstick
from sidelight.desktop.client import NoAnswerError, ask
from sidelight.desktop.control import ensure_daemon, stop_daemon
from sidelight.desktop.daemon import run_daemon
from sidelight.desktop.framing import read_frame, write_frame
from sidelight.desktop.launcher import launcher_path, launcher_script
from sidelight.desktop.listing import listed
from sidelight.desktop.own_files import OwnFiles
from sidelight.desktop.release import VERSION
from sidelight.pipeline import warm_up
from sidelight.server.address import LOOPBACK, Address
from sidelight.store.history import History
from sidelight.store.home import Home

Row = tuple[str, str, str]


@click.command(help=__doc__)
@click.option("--stored", default=50_000, show_default=True, help="Searches in the large history.")
@click.option("--searches", default=10_000, show_default=True, help="Searches over which memory is watched.")
@click.option("--kills", default=200, show_default=True)
@click.option("--only", type=click.Choice(["page", "cold", "memory", "tabs", "kills"]), multiple=True)
def main(stored: int, searches: int, kills: int, only: tuple[str, ...]) -> None:
    warm_up()
    hundreds = [search for search in read("labelled/ambient") if len(search["results"]) == 100]
    measures = {
        "page": lambda: tenth_page(hundreds, stored),
        "cold": lambda: cold_start(hundreds[0]),
        "memory": lambda: memory(searches),
        "tabs": lambda: tabs_at_once(hundreds[:20]),
        "kills": lambda: killed(hundreds, kills),
    }
    print(header("Measure", "Result", "Target"))
    for name in only or measures:
        for cells in measures[name]():
            print(row(*cells), flush=True)


def tenth_page(searches: list[Plain], stored: int) -> Iterator[Row]:
    """The two daemons and the yardstick take turns, so that a busy moment slows all three."""
    with new_home() as empty, new_home() as full:
        store_pages(full, lambda n: page(searches[n % len(searches)], n % 10 + 1, f"stored {n}"), stored)
        daemons = [ensure_daemon(empty), ensure_daemon(full)]
        sticks, on_empty, on_full = [], [], []
        for round_ in range(4):
            for search in searches:
                times = [
                    [timed_post(daemon, page(search, number, f"round {round_}")) for number in range(1, 11)][
                        -1
                    ]
                    for daemon in daemons
                ]
                stick = median(milliseconds(yardstick(), search) for _ in range(5))
                if round_:  # The first round warms the daemons.
                    sticks.append(stick)
                    on_empty.append(times[0])
                    on_full.append(times[1])
    usual, large = median(on_empty), median(on_full)
    yield "Tenth page, posted and stored", f"{usual / median(sticks):.1f} yardsticks ({usual:.1f} ms)", "≤ 15"
    yield f"The same with {stored:,} stored searches", f"{large / usual:.2f}× ({large:.1f} ms)", "≤ 1.2×"


def cold_start(search: Plain) -> Iterator[Row]:
    imports, starts = [], []
    with new_home() as home:
        home.secure()
        OwnFiles(home.host).write(
            {launcher_path(home, sys.platform).name: launcher_script(home, sys.platform)}, 0o700
        )
        for _ in range(5):
            began = time.perf_counter()
            subprocess.run([sys.executable, "-c", "import numba"], check=True)
            imports.append(time.perf_counter() - began)
            began = time.perf_counter()
            launcher = launcher_path(home, sys.platform)
            with subprocess.Popen([launcher], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as host:
                assert host.stdin and host.stdout
                write_frame(host.stdin, {"type": "connect", "version": VERSION})
                read_frame(host.stdout)
                address = listed(home)
                assert address
                ask(address, "POST", "/v1/pages", page(search, 1, str(began)))
                starts.append(time.perf_counter() - began)
            stop_daemon(home)
    figure = f"{median(starts) / median(imports):.1f}× `import numba` ({median(starts):.2f} s)"
    yield "Browser asks, daemon cold, first answer", figure, "≤ 4×"


def memory(total: int) -> Iterator[Row]:
    """Every search has words that no other has, and one in ten is private."""
    searches = read("lists/other-languages") + read("lists/english")
    with new_home() as home:
        daemon = ensure_daemon(home)
        whole = [
            page(search, 1, "whole") | {"results": as_read(search["results"][:100])} for search in searches
        ]
        languages = {ask(daemon, "POST", "/v1/pages", posted)["language"] for posted in whole}
        sizes = [resident_mebibytes(daemon.pid)]
        for number in range(1, total + 1):
            posted = page(searches[number % len(searches)], number % 6 + 1, str(number))
            posted["results"] = [
                r | {"title": f"{r['title']} {os.urandom(4).hex()}"} for r in posted["results"]
            ]
            ask(daemon, "POST", "/v1/pages", posted | {"private": number % 10 == 0})
            if number in (total // 5, total):
                sizes.append(resident_mebibytes(daemon.pid))
    yield f"Memory after {len(languages)} languages", f"{sizes[0]:.0f} MiB", "< 250 MiB"
    yield (
        f"After {total // 5:,} and {total:,} more searches",
        f"{sizes[1]:.0f} and {sizes[2]:.0f} MiB",
        "flat",
    )


def tabs_at_once(searches: list[Plain]) -> Iterator[Row]:
    def wrong_answers(search: Plain) -> int:
        wrong = 0
        for number in range(1, 11):
            answer = ask(daemon, "POST", "/v1/pages", page(search, number, "tabs"))
            expected = dict.fromkeys(result["url"] for result in search["results"][: number * 10])
            found = (answer["query"], [result["url"] for result in answer["results"]], answer["saved"])
            wrong += found != (search["query"], list(expected), True)
        return wrong

    with new_home() as home, ThreadPoolExecutor(len(searches)) as tabs:
        daemon = ensure_daemon(home)
        wrong = sum(tabs.map(wrong_answers, searches))
    yield f"{len(searches)} tabs posting ten pages at once", f"{wrong} wrong answers", "0"


def killed(searches: list[Plain], kills: int) -> Iterator[Row]:
    """Each daemon is forked with its libraries loaded, so the kills fall on its work and not on imports."""
    import sidelight.server.app  # noqa: F401

    chance, numbers = random.Random(0), count()
    answered: set[tuple[str, int]] = set()
    unsaved = []

    def browse(address: Address) -> None:
        with suppress(NoAnswerError):
            while True:
                number = next(numbers)
                for page_number in range(1, 11):
                    posted = page(searches[number % len(searches)], page_number, str(number))
                    answer = ask(address, "POST", "/v1/pages", posted)
                    answered.add((answer["search"], page_number))
                    unsaved.append(not answer["saved"])
                if number % 7 == 0:  # Forgetting rewrites the whole file, so kills should meet it too.
                    doomed = ask(address, "POST", "/v1/pages", page(searches[0], 1, f"doomed {number}"))
                    ask(address, "DELETE", f"/v1/searches/{doomed['search']}")

    with new_home() as home:
        for _ in range(kills):
            daemon = multiprocessing.get_context("fork").Process(target=run_daemon, args=(home, 60, id))
            daemon.start()
            killer = threading.Timer(chance.uniform(0, 0.4), daemon.kill)
            killer.start()
            while killer.is_alive():
                if (address := listed(home)) and address.pid == daemon.pid:
                    with ThreadPoolExecutor(3) as tabs:
                        list(tabs.map(browse, [address] * 3))
                    break
                time.sleep(0.005)
            killer.join()
            daemon.join()
        with closing(History(home)) as history:
            kept = {(search.id, number) for search in history.oldest_first() for number in search.pages}
            history.check()
            sound = history.damage() is None
    lost = len(answered - kept) + sum(unsaved)
    figure = f"{lost} of {len(answered):,} answered pages lost; database {'sound' if sound else 'DAMAGED'}"
    yield f"{kills} kills at random moments", figure, "0"


def as_read(results: list[Plain]) -> list[Plain]:
    """With the fields that the extension sends."""
    return [{key: result.get(key) for key in ("title", "snippet", "url")} for result in results]


def page(search: Plain, number: int, scope: str) -> Plain:
    results = as_read(search["results"][number * 10 - 10 : number * 10])
    return {
        "query": search["query"],
        "results": results,
        "engine": "e",
        "page": number,
        "private": False,
        "scope": scope,
    }


def timed_post(address: Address, posted: Plain) -> float:
    """Milliseconds from connecting to the answer's last byte."""
    body, headers = json.dumps(posted).encode(), {"Authorization": f"Bearer {address.token}"}
    began = time.perf_counter()
    with closing(HTTPConnection(LOOPBACK, address.port)) as connection:
        connection.request("POST", "/v1/pages", body, headers)
        answer = connection.getresponse().read()
    elapsed = time.perf_counter() - began
    assert json.loads(answer)["saved"]
    return elapsed * 1000


@contextmanager
def new_home() -> Iterator[Home]:
    with tempfile.TemporaryDirectory() as folder:
        home = Home(Path(folder))
        try:
            yield home
        finally:
            stop_daemon(home)


if __name__ == "__main__":
    main()
