"""The routes for "What are you after?" and "More like this". Nothing here is stored or logged."""

import asyncio
import hashlib

import msgspec
from aiohttp import web

from sidelight.search import Search, Settings
from sidelight.server.guards import json_response, refusal
from sidelight.server.reading import body_as
from sidelight.server.routes import SERVICE

routes = web.RouteTableDef()


class SearchToSteer(Search, frozen=True, kw_only=True):
    search: str | None = None  # A stored search's id. Its vectors are used again.


@routes.post("/v1/steerings")
async def prepare(request: web.Request) -> web.Response:
    service, search = request.app[SERVICE], await body_as(request, SearchToSteer)
    key = hashlib.sha256(msgspec.json.encode(search)).hexdigest()
    if service.steerings.get(key) is None:
        times_cleared = service.steerings.times_cleared
        steering = await service.build_steering(search, search.search)
        # A search that was forgotten meanwhile must not come back.
        if service.steerings.times_cleared == times_cleared:
            service.steerings.put(key, steering)
    return json_response({"steering": key})


@routes.post("/v1/steerings/{id}")
async def steer(request: web.Request) -> web.Response:
    wish = await body_as(request, Settings)
    steering = request.app[SERVICE].steerings.get(request.match_info["id"])
    if steering is None:
        return refusal(404, "This search is no longer held. Post it to /v1/steerings again.")
    # Not in the clustering threads, where a keystroke would wait for a page to be grouped.
    return json_response(await asyncio.to_thread(steering.steer, wish.want, list(wish.like or ())))
