import json
import re
import shutil
import subprocess

import pytest

from sidelight.search import MAX_CHARACTERS, MAX_MARKS, MAX_QUERY, MAX_RESULTS, MAX_TEXT
from sidelight.server.address import Address
from sidelight.server.app import make_app
from sidelight.server.service import MAX_BODY
from support.shared import ROOT

MANUAL = (ROOT / "docs/http.md").read_text(encoding="utf-8")


@pytest.mark.skipif(not shutil.which("curl"), reason="needs curl")
def test_the_curl_example_parts_birds_from_toys(daemon):
    example = re.search(r"```bash\n(.*?)```", MANUAL, re.DOTALL)[1]
    answer = json.loads(subprocess.check_output(["bash", "-c", example], env=daemon.env))
    members = sorted([member["index"] for member in cluster["members"]] for cluster in answer["clusters"])
    assert members == [[0, 2, 4], [1, 3, 5]]


def test_every_route_is_documented(home):
    app = make_app(home, Address(1, "token", 1, "0", 0, "proof"), service=None, lifetime=None)
    routes = {f"{route.method} {route.resource.canonical}" for route in app.router.routes()}
    documented = set(re.findall(r"`([A-Z]+ /v1/\S+)`", MANUAL))
    assert documented == {route for route in routes if " /v1/" in route and not route.startswith("HEAD")}


def test_the_stated_limits_are_the_real_ones():
    limits = MANUAL.partition("## Limits")[2]
    for limit in (MAX_BODY // 2**20, MAX_RESULTS, MAX_CHARACTERS, MAX_TEXT, MAX_MARKS, MAX_QUERY):
        assert f"| {limit:,} " in limits
