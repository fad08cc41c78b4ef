"""The end-to-end tests run the joined modules."""

import re

import pytest

from sidelight.desktop.joining import joined
from sidelight.errors import SidelightError


@pytest.mark.parametrize(
    "source",
    [
        'import { one as first } from "./one.js";',
        'export { one as first } from "./one.js";',
        'import * as all from "./one.js";',
        'export * from "./one.js";',
        'import one from "./one.js";',
        'import "./one.js";',
        'import { one } from "./one.js"; // why',
        'import { two } from "./one.js";',
        'import { back } from "./cycle.js";',
        "export default 1;",
        "export let changing = 1;",
        "export const { a, b } = pair;",
        "const a = 1;\nexport { a };",
        'new URL("x", import.meta.url);',
        'function later() {\n  return import("./one.js");\n}',
        "const settings = await read();",
    ],
)
def test_what_would_not_mean_the_same_is_refused(source):
    sources = {
        "app/entry.js": 'import { main } from "../main.js";',
        "main.js": f"{source}\nexport const main = 1;",
        "one.js": "export const one = 1, two = 2;",
        "cycle.js": 'import { main } from "./main.js";',
    }
    with pytest.raises(SidelightError, match=r"\.js cannot be joined"):
        joined("app/entry.js", sources.get)


def test_comments_and_waits_inside_functions_are_no_obstacle():
    source = (
        '/** @import {A} from "./a.js" @type {import("./a.js").A} */\nconst go = async () => await a();\n'
    )
    assert source in joined("main.js", {"main.js": source}.get)


def test_a_module_runs_once_and_before_those_that_import_it():
    sources = {
        "a/main.js": 'import { two } from "./two.js";\nimport { one } from "../one.js";\nlast(one, two);',
        "a/two.js": 'export { one } from "../one.js";\nexport const two = second();',
        "one.js": "export function one() { first(); }",
    }
    assert re.findall(r"(first|second|last)\(", joined("a/main.js", sources.get)) == [
        "first",
        "second",
        "last",
    ]
