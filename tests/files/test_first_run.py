import os
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress

import pytest

from sidelight.cli._first_run import NOTICE

pty = pytest.importorskip("pty")


@contextmanager
def errors_on_a_terminal(folder, command, **variables):
    table = folder / "results.csv"
    table.write_text("title,topics\nRiver otter,animal\nSea otter,animal\n")
    ours, theirs = pty.openpty()
    arguments = [sys.executable, "-m", "sidelight", command, table]
    options = {"stdout": subprocess.DEVNULL, "stderr": theirs, "start_new_session": True}
    with (
        subprocess.Popen(arguments, env=os.environ | variables, **options) as process,
        os.fdopen(ours) as terminal,
    ):
        os.close(theirs)
        try:
            yield process, terminal
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)  # With the builder of the word tables.


@pytest.mark.parametrize("command", ["cluster", "concepts", "evaluate"])
def test_a_command_that_has_to_compile_says_so(tmp_path, command):
    with errors_on_a_terminal(tmp_path, command, NUMBA_CACHE_DIR=str(tmp_path)) as (_, terminal):
        assert terminal.readline().strip() == NOTICE


@pytest.mark.skipif(sys.platform != "linux", reason="needs XDG_CACHE_HOME")
def test_so_does_one_that_has_to_build_the_word_tables(tmp_path):
    with errors_on_a_terminal(tmp_path, "cluster", XDG_CACHE_HOME=str(tmp_path)) as (_, terminal):
        assert terminal.readline().strip() == NOTICE
        assert not list(tmp_path.rglob("*.tables"))


def test_a_second_run_does_not(tmp_path):
    for _ in range(2):
        with errors_on_a_terminal(tmp_path, "cluster") as (process, terminal):
            assert process.wait() == 0
            said = []
            with suppress(OSError):  # How Linux ends a terminal whose other side has closed.
                said.extend(map(str.strip, terminal))
    assert said and NOTICE not in said
