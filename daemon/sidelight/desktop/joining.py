"""Joins a JavaScript module with those that it imports, so that a browser fetches one file and not thirty.

The fetches were most of the time to the sidebar's first paint. The source runs as it is; this only shortens
the copy that browsers load, without Node.js. It knows plain named imports and exports, and refuses the rest.
"""

import posixpath
import re
from collections.abc import Callable

from sidelight.errors import SidelightError

OPENING = "const $modules = {};\n"
IMPORT = re.compile(r'^(import|export) \{(\s*\w+(?:,\s*\w+)*,?\s*)\} from "(\.[^"]+)";$', re.MULTILINE)
EXPORT = re.compile(r"^export ((?:async function\*?|function\*?|class|const) (\w+))", re.MULTILINE)
COMMENT = re.compile(r"^\s*(?:/\*.*?\*/|//[^\n]*)|/\*\*.*?\*/", re.MULTILINE | re.DOTALL)
# Other imports and exports, and a wait outside any function.
UNJOINABLE = re.compile(r"""^\s*(?:import|export)[\s{*"'].*|^(?!\s|.*async).*\bawait\b.*""", re.MULTILINE)
# These would start from the entry's folder.
RELATIVE = re.compile(r"""\bimport(?:\.meta|\(\s*["'`]\.).*""")


def joined(entry: str, read: Callable[[str], str]) -> str:
    """Each module becomes a function that runs once, after its imports, and returns its exports."""
    parts: list[str] = []
    exported: dict[str, dict[str, str]] = {}

    def add(path: str, importers: list[str]) -> None:
        exports: dict[str, str] = {}

        def as_constants(statement: re.Match[str]) -> str:
            target = posixpath.normpath(posixpath.join(posixpath.dirname(path), statement[3]))
            if target in [*importers, path]:
                raise SidelightError(f"{path} cannot be joined: it imports {target} in a cycle.")
            if target not in exported:
                add(target, [*importers, path])
            names = re.findall(r"\w+", statement[2])
            if unknown := [name for name in names if name not in exported[target]]:
                raise SidelightError(f"{path} cannot be joined: found no export {unknown[0]} in {target}.")
            if statement[1] == "import":
                return f'const {{{statement[2]}}} = $modules["{target}"];'
            exports.update({name: f'$modules["{target}"].{name}' for name in names})
            return ""

        body = IMPORT.sub(as_constants, read(path))
        exports.update({name: name for _, name in EXPORT.findall(body)})
        body = EXPORT.sub(r"\1", body)
        code, moved = COMMENT.sub("", body), posixpath.dirname(path) != posixpath.dirname(entry)
        if left := UNJOINABLE.search(code) or (RELATIVE.search(code) if moved else None):
            raise SidelightError(f"{path} cannot be joined: it has `{left[0].strip()}`.")
        exported[path] = exports
        returned = ", ".join(f"{name}: {value}" for name, value in exports.items())
        parts.append(f'$modules["{path}"] = (() => {{\n{body}\nreturn {{ {returned} }};\n}})();\n')

    add(entry, [])
    return "\n".join([OPENING, *parts])


def as_classic_script(module: str) -> str:
    """Like a module, it is strict, has its own scope, and runs once however often it is injected."""
    return f"""(() => {{
"use strict";
const hasRun = Symbol.for("sidelight");
if (globalThis[hasRun]) return;
globalThis[hasRun] = true;
{module}
}})();
"""
