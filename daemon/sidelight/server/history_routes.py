"""The routes that find, remember and forget. docs/http.md describes them."""

import asyncio
from collections.abc import Callable
from datetime import MAXYEAR, MINYEAR, datetime
from typing import Annotated, Any
from zlib import crc32

import msgspec
from aiohttp import web
from msgspec import Meta

from sidelight.errors import InputError
from sidelight.search import Search
from sidelight.server.guards import json_response
from sidelight.server.reading import body_as, parameters_as
from sidelight.server.routes import SERVICE
from sidelight.store import page_exports
from sidelight.store.finding import Finder, PageKind
from sidelight.store.history import History
from sidelight.store.preferences import PreferenceChanges
from sidelight.store.question import Question
from sidelight.store.saved import Choice

routes = web.RouteTableDef()

Time = Annotated[datetime, Meta(tz=True)]


class FindParameters(msgspec.Struct, forbid_unknown_fields=True):
    q: str = ""
    site: Annotated[str, Meta(max_length=300)] = ""
    since: Time | None = None
    before: Time | None = None
    limit: Annotated[int, Meta(ge=1, le=1_000)] = 50
    offset: Annotated[int, Meta(ge=0, le=10**9)] = 0

    def __post_init__(self) -> None:
        for name, time in (("since", self.since), ("before", self.before)):
            if time and not MINYEAR < time.year < MAXYEAR:
                raise ValueError(f"`{name}` is out of range")

    def question(self) -> Question:
        return Question(self.q, self.site, self.since, self.before)


class FindPagesParameters(FindParameters, forbid_unknown_fields=True):
    format: str | None = None


class NoParameters(msgspec.Struct, forbid_unknown_fields=True):
    pass


class ResultsToMark(Search, frozen=True, kw_only=True):
    private: bool
    language: str | None = None


@routes.get("/v1/history")
async def overview(request: web.Request) -> web.Response:
    def read(history: History) -> dict[str, Any]:
        return msgspec.structs.asdict(history.counts()) | {"revision": history.revision()}

    return json_response(await request.app[SERVICE].history(read))


@routes.get("/v1/searches")
async def find_searches(request: web.Request) -> web.Response:
    asked = parameters_as(request, FindParameters)
    question = asked.question()

    def find(finder: Finder) -> dict[str, Any]:
        found: dict[str, Any] = {"searches": list(finder.searches(asked.offset, asked.limit))}
        if not question.is_blank:
            found["pages"] = finder.pages(offset=asked.offset, limit=asked.limit)
        return found

    reply = await request.app[SERVICE].find(question, find)
    if damage := await request.app[SERVICE].history(History.damage):
        reply |= {"damage": damage, "warning": damage.message()}
    return json_response(reply)


@routes.get("/v1/opened")
async def find_opened(request: web.Request) -> web.Response:
    return await _find_pages(request, "opened")


@routes.get("/v1/stars")
async def find_starred(request: web.Request) -> web.Response:
    return await _find_pages(request, "starred")


@routes.post("/v1/opened")
async def note_opened(request: web.Request) -> web.Response:
    choice = await body_as(request, Choice)
    # The click navigates the tab away, so the request must survive a disconnect.
    saved = await asyncio.shield(request.app[SERVICE].save_choice(choice, History.note_opened))
    return json_response({"saved": saved})


@routes.post("/v1/stars")
async def star(request: web.Request) -> web.Response:
    choice = await body_as(request, Choice)
    star_id = await asyncio.shield(request.app[SERVICE].save_choice(choice, History.star))
    return json_response({"saved": star_id is not None, "star": star_id})


@routes.post("/v1/marks")
async def marks(request: web.Request) -> web.Response:
    asked = await body_as(request, ResultsToMark)
    return json_response(await request.app[SERVICE].remembered(asked, asked.language, asked.private))


@routes.delete("/v1/opened/{id}")
async def forget_opened(request: web.Request) -> web.Response:
    return await _done(request, lambda history: history.saved.forget_page(request.match_info["id"], False))


@routes.delete("/v1/stars/{id}")
async def unstar(request: web.Request) -> web.Response:
    return await _done(request, lambda history: history.saved.forget_page(request.match_info["id"], True))


@routes.delete("/v1/damage")
async def dismiss_damage(request: web.Request) -> web.Response:
    return await _done(request, History.dismiss_damage)


@routes.get("/v1/searches/{id}")
async def is_held(request: web.Request) -> web.Response:
    search = await request.app[SERVICE].history(lambda history: history.get(request.match_info["id"]))
    return json_response({"revision": crc32(msgspec.json.encode(sorted(search.pages.items())))})


@routes.delete("/v1/searches/{id}")
async def forget(request: web.Request) -> web.Response:
    stars = await request.app[SERVICE].forget(lambda history: history.forget(request.match_info["id"]))
    return json_response({"stars": stars})


@routes.delete("/v1/searches")
async def forget_all(request: web.Request) -> web.Response:
    parameters_as(request, NoParameters)  # Refuses a filter, rather than delete everything.
    await request.app[SERVICE].forget(History.forget_all)
    return json_response({})


@routes.delete("/v1/private")
async def forget_private(request: web.Request) -> web.Response:
    prefix = request.query.get("scope_prefix", "")
    await request.app[SERVICE].forget(lambda history: history.forget_private(prefix))
    return json_response({})


@routes.get("/v1/settings")
async def preferences(request: web.Request) -> web.Response:
    return json_response(await request.app[SERVICE].history(History.preferences))


@routes.put("/v1/settings")
async def change_preferences(request: web.Request) -> web.Response:
    changes = await body_as(request, PreferenceChanges)
    return json_response(
        await request.app[SERVICE].forget(lambda history: history.change_preferences(changes))
    )


async def _find_pages(request: web.Request, kind: PageKind) -> web.Response:
    asked, service = parameters_as(request, FindPagesParameters), request.app[SERVICE]
    if asked.format is None:
        pages = await service.find(
            asked.question(), lambda finder: finder.pages(kind, asked.offset, asked.limit)
        )
        return json_response({"pages": pages})
    if asked.format not in page_exports.FORMATS:
        raise InputError(f"`format` must be one of {', '.join(page_exports.FORMATS)}.")
    export = page_exports.FORMATS[asked.format]
    text = await service.find(asked.question(), lambda finder: export.write(finder.pages(kind), kind))
    return web.Response(body=text.encode(export.encoding), content_type=export.media_type, charset="utf-8")


async def _done(request: web.Request, work: Callable[[History], object]) -> web.Response:
    await request.app[SERVICE].history(work)
    return json_response({})
