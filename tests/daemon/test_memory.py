import platform
import random
import re
from pathlib import Path

import pytest

from sidelight.pipeline import warm_up
from support.daemon import wait_for
from support.engine import JAGUAR


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="only glibc is asked to give memory back")
def test_the_memory_of_a_large_search_is_given_back(sidelight):
    def mebibytes(field):
        status = Path(f"/proc/{sidelight.address['pid']}/status").read_text()
        return int(re.search(rf"{field}:\s*(\d+)", status)[1]) / 1024

    chance, words = random.Random(0), " ".join(result["snippet"] for result in JAGUAR).split()
    large = [{"snippet": " ".join(chance.choices(words, k=150))} for _ in range(3_000)]
    warm_up()  # So that the daemon compiles nothing.
    sidelight.env["SIDELIGHT_MODEL"] = "none"  # It would only add time.
    sidelight.serve().ask("POST", "/v1/cluster", {"query": "jaguar", "results": JAGUAR})
    before = mebibytes("RssAnon")
    for _ in range(2):
        sidelight.ask("POST", "/v1/cluster", {"results": large})
    wait_for(lambda: mebibytes("RssAnon") < before + 30, seconds=20)
