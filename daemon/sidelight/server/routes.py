"""The routes that cluster, read files and export. docs/http.md describes them."""

import asyncio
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
from sidelight.store.pages import Page

SERVICE = web.AppKey("service", Service)

routes = web.RouteTableDef()


class SearchesToCombine(msgspec.Struct):
    searches: Annotated[list[str], Meta(min_length=1, max_length=200)]
    settings: Settings = Settings()


class ClusterOptions(msgspec.Struct):
    infer_query: bool = False
    reuse: bool = False


class ExportAs(msgspec.Struct, forbid_unknown_fields=True):
    format: str


@routes.post("/v1/cluster")
async def cluster(request: web.Request) -> web.Response:
    search = await body_as(request, Search)
    options = parameters_as(request, ClusterOptions)
    if options.infer_query and not search.query:
        query = await asyncio.to_thread(inferred_query, search.results)
        search = msgspec.structs.replace(search, query=query)
    return json_response(await request.app[SERVICE].cluster(search, options.reuse))


@routes.post("/v1/pages")
async def add_page(request: web.Request) -> web.Response:
    page = await body_as(request, Page)
    # Shielded, so that the page is stored even if its tab navigates away and the request is cancelled.
    return json_response(await asyncio.shield(request.app[SERVICE].add_page(page)))


@routes.post("/v1/searches/cluster")
async def cluster_together(request: web.Request) -> web.Response:
    asked = await body_as(request, SearchesToCombine)
    return json_response(await request.app[SERVICE].cluster_together(asked.searches, asked.settings))


@routes.post("/v1/read")
async def read(request: web.Request) -> web.Response:
    data, name = await body(request), request.query.get("name") or "The text"
    path = request.query.get("path")
    try:
        reading = await request.app[SERVICE].in_slow_lane(lambda: files.read_for_workbench(data, name, path))
    except files.AmbiguousFileError as question:
        return refusal(400, question, candidates=question.candidates)
    return json_response(reading)


@routes.post("/v1/export")
async def export(request: web.Request) -> web.Response:
    chosen = parameters_as(request, ExportAs).format
    if chosen not in files.FORMATS:
        raise InputError(f"`format` must be one of {', '.join(files.FORMATS)}.")
    data = await body(request.clone(client_max_size=MAX_ANSWER_BODY))
    text = await request.app[SERVICE].in_slow_lane(
        lambda: files.export(files.read_answers(parsed(data)), chosen)
    )
    kind = files.FORMATS[chosen]
    return web.Response(body=text.encode(kind.encoding), content_type=kind.media_type, charset="utf-8")
