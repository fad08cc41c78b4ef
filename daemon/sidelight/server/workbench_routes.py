"""The workbench's static files, which need no token, and its login by one-time code."""

from pathlib import Path

import msgspec
from aiohttp import web

from sidelight.advice import advised, with_full_commands
from sidelight.folders import extension_source
from sidelight.server.access import Access
from sidelight.server.guards import OPEN_ROUTE, json_response, refusal
from sidelight.server.peers import is_own_user
from sidelight.server.reading import body_as

ACCESS = web.AppKey("access", Access)
WORKBENCH = Path(__file__).parent / "workbench"
FOLDERS = {
    "workbench": WORKBENCH,
    **{f"extension/{name}": extension_source() / name for name in ("view", "icons", "_locales")},
}
# Not left to `mimetypes`: on Windows it asks the registry, which often calls scripts plain text.
MEDIA_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
}
# Lets no `..`, backslash or drive letter through.
FILE_NAME = r"(?:[A-Za-z0-9_-]{1,60}/){0,4}[A-Za-z0-9_-]{1,60}\.[a-z]{1,4}"
MAX_CODE_BODY = 1_000

routes = web.RouteTableDef()


class Code(msgspec.Struct):
    code: str


@routes.get("/history", name=f"{OPEN_ROUTE}history")
@routes.get("/", name=f"{OPEN_ROUTE}page")
async def page(request: web.Request) -> web.StreamResponse:
    return _file(WORKBENCH / "index.html")


@routes.get(f"/{{folder:{'|'.join(FOLDERS)}}}/{{file:{FILE_NAME}}}", name=f"{OPEN_ROUTE}file")
async def file(request: web.Request) -> web.StreamResponse:
    return _file(FOLDERS[request.match_info["folder"]] / request.match_info["file"])


@routes.post("/v1/codes")
async def new_code(request: web.Request) -> web.Response:
    code = request.app[ACCESS].new_code(same_user=request.query.get("user") == "same")
    return json_response({"url": f"http://{request.host}/#code={code}"})


@routes.post("/v1/session", name=f"{OPEN_ROUTE}session")
async def session(request: web.Request) -> web.Response:
    offered = await body_as(request.clone(client_max_size=MAX_CODE_BODY), Code)
    ports = [request.get_extra_info(end, ("", 0))[1] for end in ("peername", "sockname")]
    token = request.app[ACCESS].trade(offered.code, lambda: is_own_user(*ports))
    if token is None:
        return refusal(
            401, f"This address was already used, or is too old. Run {advised('start')} for a new one."
        )
    return json_response({"token": token})


def _file(path: Path) -> web.StreamResponse:
    if path.suffix not in MEDIA_TYPES or not path.is_file():
        raise web.HTTPNotFound
    if path.name == "messages.json":
        return web.Response(body=with_full_commands(path.read_bytes()), content_type="application/json")
    return web.FileResponse(path, headers={"Content-Type": MEDIA_TYPES[path.suffix]})
