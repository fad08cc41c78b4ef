"""Whether a `link` is a result's address, as most files mean it, or an engine's redirect."""

import re
from typing import Any

_HOST = re.compile(r"(?:https?://)?(?:www\.)?([^\s/]+\.[^\s/.]+)/?")
_LINK_HOST = re.compile(r"(?:\w+:)?//([^/?#]*)")


def with_addresses(results: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """One search's results, with each `link` moved to a missing `url` unless it is a redirect.

    Redirects lead away from their results' `site`, and all to one host: the engine's.
    """
    leading_away = [result["link"] for result in results if _leads_away(result)]
    has_redirects = len(set(map(_host_of, leading_away))) == 1
    addressed = []
    for result in results:
        url, link, site = (result.get(field) or None for field in ("url", "link", "site"))
        if not url and not (has_redirects and _leads_away(result)):
            url, link = link, None
        addressed.append(result | {"url": url, "link": link, "site": site})
    return addressed


def _leads_away(result: dict[str, Any]) -> bool:
    """A `site` that is a name, such as "The Daily News", says nothing about the link."""
    link, site = result.get("link"), _HOST.fullmatch((result.get("site") or "")[:300].casefold())
    return bool(link and site and not result.get("url") and site[1] not in _host_of(link))


def _host_of(link: str) -> str:
    host = _LINK_HOST.match(link)
    return (host[1] if host else link.partition("/")[0]).casefold()
