"""What the user is told after a damaged database."""

from datetime import datetime

import msgspec


class Damage(msgspec.Struct):
    """The losses are lower bounds: a row that nothing readable refers to cannot be counted."""

    time: datetime
    recovered: int  # Searches.
    lost_searches: int  # Those of which no page is left.
    lost_pages: int  # Pages of results.
    lost_saved: int = 0  # Records of opened or starred pages.
    copy: str | None = None  # The damaged file's path, for as long as it is kept.

    def message(self) -> str:
        sentences = [
            f"On {self.time.astimezone():%Y-%m-%d} the history was found damaged.",
            f"Recovered: {_counted(self.recovered, 'search', 'searches')}.",
            self._losses(),
        ]
        if self.copy:
            sentences.append(f'More may be recovered with `sqlite3 "{self.copy}" .recover`.')
        return " ".join(sentences)

    def _losses(self) -> str:
        losses = []
        if self.lost_pages:
            losses.append(f"{_counted(self.lost_pages, 'page', 'pages')} of results")
        if self.lost_searches:
            losses.append(_counted(self.lost_searches, "whole search", "whole searches"))
        if self.lost_saved:
            losses.append(_counted(self.lost_saved, "opened or starred page", "opened or starred pages"))
        if losses:
            return f"Lost: at least {', '.join(losses)}."
        if not self.recovered:
            return "Nothing in it could be read."
        return "Part of it could not be read." if self.copy else "Nothing is known to be lost."


def _counted(count: int, singular: str, plural: str) -> str:
    return f"{count:,} {singular if count == 1 else plural}"
