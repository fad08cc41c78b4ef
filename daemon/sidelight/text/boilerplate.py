"""Boilerplate removal. A bar replaces what is removed, so that no phrase spans the gap."""

import re
from collections import Counter, defaultdict
from os.path import commonprefix

from sidelight.text.addresses import Address
from sidelight.text.words import unaccented

GAP = " | "
TITLE_DIVIDER = re.compile(r"(\s(?:[-–—·•»›>]+|::)\s|\s?[|｜]\s?|:\s)")
PASSAGE_END = re.compile(r"([.!?…。|·•]+(?:\s|$))")
ADDRESS_SIGN = re.compile(r"[.@][a-z]|://")
# "Amazon.com" loses only ".com". Rarer domains stay, since they may be file extensions: "README.md".
WRITTEN_ADDRESS = re.compile(
    r"(?:\bhttps?://|\bwww\.)[!-~]+|(?<![\w.])[\w.]{1,64}+@\w[\w.-]*+"
    r"|(?<=\w)\.(?:com|org|net|edu|gov|info|co(?=\.))(?:\.[a-z]{2})?\b(?:/[!-~]*)?"
)
ARROW = re.compile("[>›»→]")
# Two or more short crumbs that each end in an arrow. The last crumb is the page itself, and stays.
BREADCRUMBS = re.compile(r"(?:\b(?:[\w&'’-]{1,30}+ ?){1,4}+[>›»→] ?){2,}")
NAME_WORD = re.compile(r"[^\W_]+")
LONGEST_SITE_NAME = 6
SHORTEST_REPEAT = 3
# The share of a site's results that must repeat a passage. Among many, two may share one by chance.
REPEAT_SHARE = 0.25


def without_addresses(text: str) -> str:
    """Removes links, e-mail addresses and breadcrumbs."""
    if ADDRESS_SIGN.search(text):
        text = WRITTEN_ADDRESS.sub(GAP, text)
    return BREADCRUMBS.sub(GAP, text) if ARROW.search(text) else text


def without_site_name(title: str, address: Address) -> str:
    """Removes the site's name from either end. A home page is about its site, so there it stays."""
    parts = TITLE_DIVIDER.split(title)
    if len(parts) == 1 or not address.site or address.is_home:
        return title
    name = address.site.partition(".")[0].replace("-", "")
    first, last = (NAME_WORD.findall(unaccented(part.lower())) for part in (parts[0], parts[-1]))
    if len(last) <= LONGEST_SITE_NAME and _abbreviates(name, last):
        return "".join(parts[:-2])
    return "".join(parts[2:]) if "".join(first) in (name, address.site.replace(".", "")) else title


def _abbreviates(name: str, words: list[str]) -> bool:
    """Whether the name is made of the words' beginnings, as "nytimes" is of "The New York Times"."""
    for word in words:
        name = name.removeprefix(commonprefix([name, word]))  # noqa: RUF071 (these are not paths)
    return not name


def without_site_repeats(texts: list[str], sites: list[str | None], are_titles: bool) -> list[str]:
    """Removes a title's last part, or a sentence, that one site repeats and no other site has.

    Results that name no site are compared among themselves, by their titles alone.
    """
    passages = [
        set(
            TITLE_DIVIDER.split(text)[2:][-1:] if are_titles else PASSAGE_END.split(text)[::2] if site else ()
        )
        for text, site in zip(texts, sites, strict=True)
    ]
    sites_by_passage: dict[str, list[str | None]] = defaultdict(list)
    for own, site in zip(passages, sites, strict=True):
        for passage in own:
            sites_by_passage[passage].append(site)
    sizes = Counter(filter(None, sites))
    repeated = {
        passage
        for passage, used_by in sites_by_passage.items()
        if len(used_by) > 1
        and len(set(used_by)) == 1
        and len(used_by) >= REPEAT_SHARE * sizes[used_by[0] or ""]
        and len(passage.split()) >= (1 if are_titles else SHORTEST_REPEAT)
    }
    divider = TITLE_DIVIDER if are_titles else PASSAGE_END
    return [
        "".join(GAP if part in removed else part for part in divider.split(text))
        if (removed := own & repeated)
        else text
        for text, own in zip(texts, passages, strict=True)
    ]
