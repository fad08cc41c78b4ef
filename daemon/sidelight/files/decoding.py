"""From a file's bytes to its text. What cannot be read is refused by the name of its format."""

import codecs
import re

from sidelight.errors import InputError

_UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
_CODE_PAGES = [*(f"cp{page}" for page in (874, 932, 949, 950, *range(1250, 1259))), "gb18030", "mac-roman"]
_CODE_FENCE = re.compile(r"\A\s*+```\w*+(.*)```\s*+\Z", re.DOTALL)
_OTHER_TEXT = {
    "HTML": r"(?i)<(!doctype html|html|head|body|meta|table|div)\b",
    "XML (such as RSS or Atom)": r"<[?!]|<[\w:]+[^<>]*>\s*<",
    "RIS": r"(.*\n){0,5}TY  ?- ",
    "BibTeX": r"(.*\n){0,5}@\w+ ?\{",
    "MEDLINE": r"PMID- ",
    "EndNote's tagged text": r"%0 ",
    "a bibliography in tagged text": r"(?:[A-Z][A-Z\d] [^,;\t\n]*\n){2}[A-Z][A-Z\d] ",
    "RTF": r"\{\\rtf",
}


def decode(data: bytes) -> tuple[str, str]:
    """The text, and what a user should know of its encoding."""
    if damaged := _damaged_utf8(data):
        text, origin = damaged, " as UTF-8 text with bad bytes (now \ufffd)"
    else:
        text, origin = _detected(data)
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    text = _CODE_FENCE.sub(r"\1", text) if "```" in text[:100] else text
    if not text.strip():
        raise InputError("there is nothing in it")
    for name, start in _OTHER_TEXT.items():
        if re.match(start, text[:2_000].lstrip()):
            raise unread_format(name)
    return text, origin


def _damaged_utf8(data: bytes) -> str | None:
    """A detector would take it for a code page. Real code pages hardly ever form UTF-8's characters."""
    text = data.decode("utf-8-sig", "replace")
    bad = text.count("\ufffd") - data.count("\ufffd".encode())
    good = len(text) - len(text.encode("ascii", "ignore")) - bad + data.startswith(codecs.BOM_UTF8)
    return re.sub("\ufffd{2,4}", "\ufffd", text) if 0 < bad <= good else None


def _detected(data: bytes) -> tuple[str, str]:
    import chardet

    found = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_UNICODE + _CODE_PAGES)
    encoding, kind = found["encoding"], str(found["mime_type"]).replace("application/octet-stream", "")
    text = data.decode(encoding or "utf-8", "replace")
    if not encoding and (kind or re.search("[\0\ufffd]", text)):
        raise unread_format(re.sub(r"^application/(x-|vnd\.)?|^.*/", "", kind).upper() or "binary data")
    is_unicode = data.isascii() or "utf" in str(encoding or "utf").lower()
    return text, "" if is_unicode else f" as {encoding} text"


def unread_format(name: str) -> InputError:
    return InputError(f"this is {name}, which Sidelight does not read. It reads JSON, CSV, TSV and XLSX.")
