"""Text that is about the site and not the page. A bar takes its place, so that no phrase runs over it."""

import re
from collections import Counter, defaultdict
from os.path import commonprefix

from sidelight.text.addresses import Address
from sidelight.text.words import bare

GAP = " | "
TITLE_DIVIDER = re.compile(r"(\s(?:[-–—·•»›>]+|::)\s|\s?[|｜]\s?|:\s)")
PASSAGE_END = re.compile(r"([.!?…。|·•]+(?:\s|$))")
ADDRESS_SIGN = re.compile(r"[.@][a-z]|://")
# Of "Amazon.com" only the ending goes. Other endings are as likely a file's: "setup.py", "README.md".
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
# Of a site's results. Where one site gives most of a list, two results may well share a phrase.
REPEAT_SHARE = 0.25


def without_addresses(text: str) -> str:
    """Links, e-mail addresses and breadcrumbs."""
    if ADDRESS_SIGN.search(text):
        text = WRITTEN_ADDRESS.sub(GAP, text)
    return BREADCRUMBS.sub(GAP, text) if ARROW.search(text) else text


def without_site_name(title: str, address: Address) -> str:
    """A home page is about its site, so there the name is content."""
    parts = TITLE_DIVIDER.split(title)
    if len(parts) == 1 or not address.site or address.is_home:
        return title
    name = address.site.partition(".")[0].replace("-", "")
    first, last = (NAME_WORD.findall(bare(part.lower())) for part in (parts[0], parts[-1]))
    if len(last) <= LONGEST_SITE_NAME and _abbreviates(name, last):
        return "".join(parts[:-2])
    return "".join(parts[2:]) if "".join(first) in (name, address.site.replace(".", "")) else title


def _abbreviates(name: str, words: list[str]) -> bool:
    """As "nytimes" does "The New York Times"."""
    for word in words:
        name = name.removeprefix(commonprefix([name, word]))  # noqa: RUF071 (these are no paths)
    return not name


def without_site_repeats(texts: list[str], sites: list[str | None], are_titles: bool) -> list[str]:
    """What one site repeats from page to page, and no other site has: a title's last part, or a sentence.

    Results that name no site are compared among themselves, by their titles alone.
    """
    passages = [
        set(
            TITLE_DIVIDER.split(text)[2:][-1:] if are_titles else PASSAGE_END.split(text)[::2] if site else ()
        )
        for text, site in zip(texts, sites, strict=True)
    ]
    users: dict[str, list[str | None]] = defaultdict(list)
    for own, site in zip(passages, sites, strict=True):
        for passage in own:
            users[passage].append(site)
    sizes = Counter(filter(None, sites))
    repeated = {
        passage
        for passage, used_by in users.items()
        if len(used_by) > 1
        and len(set(used_by)) == 1
        and len(used_by) >= REPEAT_SHARE * sizes[used_by[0] or ""]
        and len(passage.split()) >= (1 if are_titles else SHORTEST_REPEAT)
    }
    divider = TITLE_DIVIDER if are_titles else PASSAGE_END
    return [
        "".join(GAP if part in gone else part for part in divider.split(text))
        if (gone := own & repeated)
        else text
        for text, own in zip(texts, passages, strict=True)
    ]
