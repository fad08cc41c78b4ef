"""Time and memory of the largest requests that the limits allow. The target is 10 s and 700 MB."""

import json
import multiprocessing
import os
import random
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

import click
import wordfreq

from measuring import Plain, header, row
from sidelight.search import MAX_CHARACTERS, MAX_RESULTS, MAX_RESULTS_FOR_CHEN, MAX_TEXT

VOCABULARY = 30_000
TITLE_LENGTH = 60


def made_up(language: str, count: int, length: int) -> list[Plain]:
    """Results of about `length` characters, whose words are as frequent as in the language at large."""
    chance = random.Random(0)
    words = wordfreq.top_n_list(language, VOCABULARY)
    space = "" if language in ("zh", "ja") else " "
    weights = [1 / (rank + 10) for rank in range(len(words))]
    text = space.join(chance.choices(words, weights, k=count * length // (4 if space else 1)))
    pieces = (text[start : start + length] for start in range(0, count * length, length))
    return [{"title": piece[:TITLE_LENGTH], "snippet": piece[TITLE_LENGTH:]} for piece in pieces]


# Each takes the most results that the method allows.
REQUESTS: dict[str, Callable[[int], list[Plain]]] = {
    "english": lambda most: made_up("en", most, MAX_CHARACTERS // most),
    "english-long": lambda most: made_up("en", MAX_CHARACTERS // MAX_TEXT, MAX_TEXT),
    "english-1500": lambda most: made_up("en", 1_500, 2_000),
    "russian": lambda most: made_up("ru", most, MAX_CHARACTERS // most),
    "chinese": lambda most: made_up("zh", most, MAX_CHARACTERS // most),
    "chinese-1500": lambda most: made_up("zh", 1_500, 2_000),
    "japanese": lambda most: made_up("ja", most, MAX_CHARACTERS // most),
    "korean": lambda most: made_up("ko", most, MAX_CHARACTERS // most),
    "letters": lambda most: [{"snippet": "a b c d " * (MAX_CHARACTERS // most // 8)}] * most,
}


def write_request(name: str, most: int, file: Path) -> None:
    file.write_text(json.dumps({"results": REQUESTS[name](most)}, ensure_ascii=False), "utf-8")


def cost(file: Path, method: str) -> tuple[float, float, str]:
    """The command's processor seconds and peak megabytes, start-up included, and whether it answered."""
    command = [sys.executable, "-m", "sidelight", "cluster", str(file), "-f", "jsonl", "--method", method]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024 / 1e6, "refused" if status else "answered"


@click.command(help=__doc__)
@click.argument("names", nargs=-1, type=click.Choice(list(REQUESTS)))
@click.option("--method", default="sidelight")
@click.option("--keep", type=click.Path(file_okay=False, path_type=Path), help="Keep the requests here.")
def main(names: tuple[str, ...], method: str, keep: Path | None) -> None:
    print(header("Request", "Processor, s", "Peak, MB", "Outcome"))
    most = MAX_RESULTS if method == "sidelight" else MAX_RESULTS_FOR_CHEN
    with TemporaryDirectory() as scratch:
        for name in names or REQUESTS:
            file = (keep or Path(scratch)) / f"{name}-{most}.json"
            if not file.exists():
                # In another process, since a child's peak memory starts from its parent's.
                with multiprocessing.Pool(1) as pool:
                    pool.apply(write_request, (name, most, file))
            print(row(name, *cost(file, method)), flush=True)


if __name__ == "__main__":
    main()
