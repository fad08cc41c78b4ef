"""What the user is told after a damaged database."""

from datetime import datetime

import msgspec


class Damage(msgspec.Struct):
    time: datetime
    recovered: int  # Searches.
    lost_searches: int  # Those of which no page is left.
    lost_pages: int

    def message(self) -> str:
        found = f"On {self.time.astimezone():%Y-%m-%d} the history was found damaged."
        recovered = f"Recovered: {_searches(self.recovered)}."
        if not self.lost_pages:
            loss = "Nothing is known to be lost." if self.recovered else "Whatever it held is lost."
            return f"{found} {recovered} {loss}"
        pages = f"{self.lost_pages:,} {'page' if self.lost_pages == 1 else 'pages'} of results"
        whole = f", and with that all of {_searches(self.lost_searches)}" if self.lost_searches else ""
        return f"{found} {recovered} Lost: at least {pages}{whole}."


def _searches(count: int) -> str:
    return f"{count:,} {'search' if count == 1 else 'searches'}"
