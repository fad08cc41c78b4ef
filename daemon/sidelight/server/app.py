"""Builds the aiohttp application, and serves it until the daemon stops."""

import asyncio
import signal
import socket
from contextlib import nullcontext

from aiohttp import web

from sidelight.server import history_routes, routes, steering_routes, workbench_routes
from sidelight.server.access import Access
from sidelight.server.address import Address
from sidelight.server.guards import add_headers, errors_as_one_line, guard, json_response
from sidelight.server.lifetime import GRACE_SECONDS, Announcer, Lifetime
from sidelight.server.memory import keep_trimming
from sidelight.server.service import MAX_BODY, Service
from sidelight.store.history import History
from sidelight.store.home import Home


def make_app(home: Home, address: Address, service: Service, lifetime: Lifetime) -> web.Application:
    async def status(request: web.Request) -> web.Response:
        return json_response(
            {
                "version": address.version,
                "proof": address.proof,
                "extension_folder": str(home.for_chromium),
                "extension_for": {"chromium": str(home.for_chromium), "firefox": str(home.for_firefox)},
                "extension_seen": home.extension_seen.exists(),
            }
        )

    async def watch(request: web.Request) -> web.Response:
        # A hidden workbench tab cannot count on its timers, so it holds this request open instead.
        with lifetime.in_use() if request.query.get("stay") == "true" else nullcontext():
            await lifetime.withdrawn()
        return json_response({})

    async def stop(request: web.Request) -> web.Response:
        lifetime.stop()
        return json_response({})

    access = Access(address.token)
    app = web.Application(
        middlewares=[guard(address.port, access, lifetime), errors_as_one_line], client_max_size=MAX_BODY
    )
    app[routes.SERVICE] = service
    app[workbench_routes.ACCESS] = access
    app.add_routes(routes.routes)
    app.add_routes(history_routes.routes)
    app.add_routes(steering_routes.routes)
    app.add_routes(workbench_routes.routes)
    app.add_routes(
        [web.get("/v1/status", status), web.get("/v1/watch", watch, name="watch"), web.post("/v1/stop", stop)]
    )
    app.on_response_prepare.append(add_headers)
    return app


async def serve(
    home: Home, listener: socket.socket, address: Address, announcer: Announcer, idle_seconds: float
) -> None:
    service, lifetime, loop = Service(home), Lifetime(idle_seconds), asyncio.get_running_loop()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(lifetime.stop))
    background_tasks = list(
        map(asyncio.create_task, (keep_trimming(), service.keep_expiring(), service.warm_up()))
    )
    app = make_app(home, address, service, lifetime)
    # Cancelling drops queued clustering that nobody waits for any more, as when a slider is dragged.
    runner = web.AppRunner(app, access_log=None, handler_cancellation=True, shutdown_timeout=GRACE_SECONDS)
    await runner.setup()
    await web.SockSite(runner, listener).start()
    announcer.publish()
    await lifetime.run(announcer)
    await runner.cleanup()
    for task in background_tasks:
        task.cancel()
    await service.history(History.close)
