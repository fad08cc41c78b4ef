"""A result as a cleaned document: without markup, dates, addresses and its site's name."""

from typing import NamedTuple

from sidelight.search import Result
from sidelight.text.addresses import Address, read_address
from sidelight.text.boilerplate import without_addresses, without_site_name
from sidelight.text.dates import Calendar, split_date
from sidelight.text.fields import plain, without_read_more


class Document(NamedTuple):
    title: str
    body: str
    address: Address
    date: str | None
    summary: str  # The snippet as it is shown: only its date and "Read more" are gone.


def read_document(result: Result, calendar: Calendar) -> Document:
    address = read_address(result.url or result.site or "")
    date, summary = split_date(without_read_more(plain(result.snippet or "")), calendar)
    title = without_addresses(without_site_name(plain(result.title or ""), address))
    return Document(title, without_addresses(summary), address, date, summary)
