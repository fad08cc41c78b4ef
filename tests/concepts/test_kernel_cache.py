import os
import subprocess
import sys
from pathlib import Path

from sidelight import Context, top_concepts

FROM_CACHE = """
from test_search import test_small_contexts_equal_brute_force
from sidelight.concepts.search import advance

test_small_contexts_equal_brute_force(0)
assert len(advance.signatures) == 1 and advance.stats.cache_hits and not advance.stats.cache_misses
"""

NOT_COMPILED = """
import warnings
from random import Random
from test_search import check, random_case

warnings.simplefilter("error")
rng = Random(0)
for height, width, density in [(7, 6, 0.5)] * 6 + [(70, 90, 0.02)]:
    check(*random_case(rng, height, width, density))
"""


def python(code, *folders, **variables):
    code = f"import sys; sys.dont_write_bytecode = True; sys.path += {list(map(str, folders))}\n{code}"
    return subprocess.check_output([sys.executable, "-c", code], env=os.environ | variables, text=True)


def test_the_search_is_right_when_loaded_from_a_warm_cache():
    top_concepts(Context.from_rows([["a"]]))
    python(FROM_CACHE, *Path(__file__).parents[:2])


def test_the_search_is_right_as_plain_python():
    python(NOT_COMPILED, *Path(__file__).parents[:2], NUMBA_DISABLE_JIT="1")


def test_editing_a_step_renews_the_kernel_that_calls_it_from_another_file(tmp_path):
    package = tmp_path / "example"
    package.mkdir()
    (package / "outer.py").write_text(
        "from sidelight.jit import kernel\nfrom example.inner import part\n@kernel\ndef f(): return part()"
    )
    for value in (1, 2):
        (package / "inner.py").write_text(
            f"from sidelight.jit import step\n@step\ndef part(): return {value}"
        )
        assert python("from example.outer import f; print(f())", tmp_path) == f"{value}\n"
