"""HTML's escapes, which text from pages often keeps."""

import html
import re
from html.entities import html5

# Only with its semicolon. Without that, "R&copy" in running text would be a copyright sign.
ENTITY = re.compile(r"&(#[0-9]{1,7};|#[xX][0-9a-fA-F]{1,6};|[a-zA-Z][a-zA-Z0-9]{1,30};)")


def unescaped(text: str) -> str:
    """Undoes one round of escaping."""
    return ENTITY.sub(_character, text) if "&" in text else text


def _character(entity: re.Match[str]) -> str:
    """An unknown one stays as written. `html.unescape` alone would take "&notice;" for "¬ice;"."""
    return html.unescape(entity[0]) if entity[1][0] == "#" else html5.get(entity[1], entity[0])
