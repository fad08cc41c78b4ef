"""HTML's escapes, which text from pages often keeps."""

import html
import re
from html.entities import html5

# Between & and a semicolon. Without that, "R&copy" in running text would be a copyright sign.
ENTITY_NAME = r"#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6}|[a-zA-Z][a-zA-Z0-9]{1,30}"
ENTITY = re.compile(f"&({ENTITY_NAME});")


def unescaped(text: str) -> str:
    """Undoes one round of escaping."""
    return ENTITY.sub(lambda entity: entity_text(entity[1]), text) if "&" in text else text


def entity_text(name: str) -> str:
    """An unknown one stays as written. `html.unescape` alone would take "&notice;" for "¬ice;"."""
    return html.unescape(f"&{name};") if name[0] == "#" else html5.get(f"{name};", f"&{name};")
