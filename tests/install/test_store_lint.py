import json
import subprocess
import sys

import pytest

from support.shared import ROOT

pytestmark = pytest.mark.slow


def test_mozilla_s_linter_passes_the_archive(need, tmp_path):
    subprocess.run([sys.executable, ROOT / "scripts/package-extension", tmp_path], check=True)
    (archive,) = tmp_path.glob("*-firefox.zip")
    lint = [
        need("npx"),
        "--yes",
        "web-ext@10",
        "lint",
        "--no-config-discovery",
        "--output=json",
        "-s",
        archive,
    ]
    report = json.loads(subprocess.run(lint, cwd=tmp_path, stdout=subprocess.PIPE).stdout)
    assert report["errors"] == []
    # docs/stores.md answers this one.
    assert {warning["code"] for warning in report["warnings"]} <= {
        "KEY_FIREFOX_ANDROID_UNSUPPORTED_BY_MIN_VERSION",
    }
