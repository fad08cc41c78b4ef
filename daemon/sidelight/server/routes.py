"""The routes for searches and files. docs/http.md describes them."""

import asyncio
from collections.abc import Callable
from datetime import MAXYEAR, MINYEAR, datetime
from typing import Annotated

import msgspec
from aiohttp import web
from msgspec import Meta

from sidelight import files
from sidelight.errors import InputError
from sidelight.files.queries import inferred_query
from sidelight.search import Search, Settings
from sidelight.server.guards import json_response, refusal
from sidelight.server.reading import body, body_as, parameters_as, parsed
from sidelight.server.service import MAX_ANSWER_BODY, Service
from sidelight.store.history import History
from sidelight.store.pages import Page
from sidelight.store.preferences import Preferences

SERVICE = web.AppKey("service", Service)

routes = web.RouteTableDef()


class Together(msgspec.Struct):
    searches: Annotated[list[str], Meta(min_length=1, max_length=200)]
    settings: Settings = Settings()


class Listing(msgspec.Struct, forbid_unknown_fields=True):
    q: Annotated[str, Meta(max_length=500)] = ""
    limit: Annotated[int, Meta(ge=1, le=1_000)] = 50
    offset: Annotated[int, Meta(ge=0, le=10**9)] = 0
    before: Annotated[datetime, Meta(tz=True)] | None = None

    def __post_init__(self) -> None:
        if self.before and not MINYEAR < self.before.year < MAXYEAR:
            raise ValueError("`before` is out of range")


class ClusterOptions(msgspec.Struct):
    infer_query: bool = False


class NoParameters(msgspec.Struct, forbid_unknown_fields=True):
    pass


class ExportAs(msgspec.Struct, forbid_unknown_fields=True):
    format: str


@routes.post("/v1/cluster")
async def cluster(request: web.Request) -> web.Response:
    search = await body_as(request, Search)
    if parameters_as(request, ClusterOptions).infer_query and not search.query:
        query = await asyncio.to_thread(inferred_query, search.results)
        search = msgspec.structs.replace(search, query=query)
    return json_response(await request.app[SERVICE].cluster(search))


@routes.post("/v1/pages")
async def add_page(request: web.Request) -> web.Response:
    page = await body_as(request, Page)
    # A page counts as seen even if its tab has moved on.
    return json_response(await asyncio.shield(request.app[SERVICE].add_page(page)))


@routes.post("/v1/searches/cluster")
async def cluster_together(request: web.Request) -> web.Response:
    asked = await body_as(request, Together)
    return json_response(await request.app[SERVICE].cluster_together(asked.searches, asked.settings))


@routes.get("/v1/searches")
async def find(request: web.Request) -> web.Response:
    asked = parameters_as(request, Listing)
    searches = await request.app[SERVICE].find(asked.q, asked.before, asked.offset, asked.limit)
    damage = await request.app[SERVICE].history(History.damage)
    told = {"damage": damage, "warning": damage.message()} if damage else {}
    return json_response({"searches": searches} | told)


@routes.delete("/v1/damage")
async def dismiss_damage(request: web.Request) -> web.Response:
    return await _done(request, History.dismiss_damage)


@routes.get("/v1/searches/{id}")
async def is_held(request: web.Request) -> web.Response:
    return await _done(request, lambda history: history.get(request.match_info["id"]))


@routes.delete("/v1/searches/{id}")
async def forget(request: web.Request) -> web.Response:
    return await _done(request, lambda history: history.forget(request.match_info["id"]))


@routes.delete("/v1/searches")
async def forget_all(request: web.Request) -> web.Response:
    parameters_as(request, NoParameters)  # Whoever sends a filter does not mean everything.
    return await _done(request, History.forget_all)


@routes.delete("/v1/private")
async def forget_private(request: web.Request) -> web.Response:
    prefix = request.query.get("scope_prefix", "")
    return await _done(request, lambda history: history.forget_private(prefix))


@routes.get("/v1/settings")
async def preferences(request: web.Request) -> web.Response:
    return json_response(await request.app[SERVICE].history(History.preferences))


@routes.put("/v1/settings")
async def set_preferences(request: web.Request) -> web.Response:
    chosen = await body_as(request, Preferences)
    await request.app[SERVICE].history(lambda history: history.set_preferences(chosen))
    return json_response(chosen)


@routes.post("/v1/read")
async def read(request: web.Request) -> web.Response:
    data, name = await body(request), request.query.get("name") or "The text"
    path = request.query.get("path")
    try:
        reading = await request.app[SERVICE].slowly(lambda: files.read_for_workbench(data, name, path))
    except files.AmbiguousFileError as question:
        return refusal(400, question, candidates=question.candidates)
    return json_response(reading)


@routes.post("/v1/export")
async def export(request: web.Request) -> web.Response:
    chosen = parameters_as(request, ExportAs).format
    if chosen not in files.FORMATS:
        raise InputError(f"`format` must be one of {', '.join(files.FORMATS)}.")
    data = await body(request.clone(client_max_size=MAX_ANSWER_BODY))
    text = await request.app[SERVICE].slowly(lambda: files.export(files.read_answers(parsed(data)), chosen))
    kind = files.FORMATS[chosen]
    return web.Response(body=text.encode(kind.encoding), content_type=kind.media_type, charset="utf-8")


async def _done(request: web.Request, work: Callable[[History], object]) -> web.Response:
    await request.app[SERVICE].history(work)
    return json_response({})
