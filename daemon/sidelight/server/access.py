"""Bearer-token authentication. The workbench gets this run's token in exchange for a one-time code."""

import hmac
import secrets
import time
from collections.abc import Callable

CODE_SECONDS = 600


class Access:
    def __init__(self, token: str) -> None:
        self._token = token
        self._codes: dict[str, tuple[float, bool]] = {}  # Expiry time, and whether it is for our user only.

    def allows(self, authorization: str) -> bool:
        scheme, _, token = authorization.partition(" ")
        return scheme.lower() == "bearer" and token.isascii() and hmac.compare_digest(token, self._token)

    def new_code(self, same_user: bool = False) -> str:
        now, code = time.time(), secrets.token_urlsafe(24)
        self._codes = {old: terms for old, terms in self._codes.items() if terms[0] > now}
        self._codes[code] = now + CODE_SECONDS, same_user
        return code

    def trade(self, code: str, is_own_user: Callable[[], bool]) -> str | None:
        """Another user who read the code on a command line can neither use it nor spend it."""
        end, same_user = self._codes.get(code, (0.0, False))
        if end <= time.time() or (same_user and not is_own_user()):
            return None
        del self._codes[code]
        return self._token
