"""A page's own requests: whether it waits for any, what they brought, and why it did not load."""

import contextlib
import time
from http import HTTPStatus, client
from typing import Any

from playwright.sync_api import Error

from autosolver.screen.address import site_address
from autosolver.screen.base import Body
from autosolver.screen.browser.calls import Caller

_AWAITED = ("document", "script", "xhr", "fetch")
"""The kinds of request that a game waits for, and that may bring its word lists."""
_LONG_POLL_S = 8.0
"""A request that has been open for this long is a channel, and nothing that the page waits for."""
_MOST_RESPONSES = 200
_NETWORK_ERRORS = {
    "NAME_NOT_RESOLVED": "its name is not known",
    "CONNECTION_REFUSED": "nothing answers there",
    "CONNECTION_RESET": "the connection was reset",
    "EMPTY_RESPONSE": "the connection was closed with no answer",
    "FILE_NOT_FOUND": "there is no such file",
}


class Traffic:
    """The handlers of one page's network events. `error` says why its latest load failed."""

    def __init__(self, page: Any) -> None:
        self._page = page
        self.error = ""
        self._open: dict[Any, float] = {}
        self._finished: dict[str, Any] = {}
        self._read: set[str] = set()

    @property
    def is_busy(self) -> bool:
        return time.monotonic() - max([*self._open.values()], default=0) < _LONG_POLL_S

    def on_request(self, request: Any) -> None:
        if request.resource_type in _AWAITED:
            self._open[request] = time.monotonic()

    def on_response(self, response: Any) -> None:
        request, status = response.request, response.status
        if self._is_load(request):
            self._open = {request: time.monotonic()}  # the last page's requests may never end
            answer = f"answered {status} {client.responses.get(status, '')}".strip()
            is_error = status >= HTTPStatus.BAD_REQUEST
            self.error = f"{site_address(request.url)} {answer}" if is_error else ""

    def on_finished(self, request: Any) -> None:
        self._open.pop(request, None)
        response = request.existing_response
        is_new = request.url not in self._read and len(self._read) < _MOST_RESPONSES
        if is_new and request.resource_type in _AWAITED and response and response.ok:
            self._finished[request.url] = response

    def on_failed(self, request: Any) -> None:
        self._open.pop(request, None)
        code = (request.failure or "").removeprefix("net::ERR_")
        if self._is_load(request) and code not in ("ABORTED", "HTTP_RESPONSE_CODE_FAILURE"):
            cause = _NETWORK_ERRORS.get(code, request.failure)
            self.error = f"cannot reach {site_address(request.url)}: {cause}"

    def on_socket(self, socket: Any) -> None:
        """Count the page as waiting from each message that it sends until any comes back."""
        socket.on("framesent", lambda _: self._open.setdefault(socket, time.monotonic()))
        socket.on("framereceived", lambda _: self._open.pop(socket, None))
        socket.on("close", lambda _: self._open.pop(socket, None))

    def _is_load(self, request: Any) -> bool:
        with contextlib.suppress(Error):
            return bool(request.is_navigation_request() and request.frame == self._page.main_frame)
        return False

    def bodies(self, call: Caller) -> list[Body]:
        """The responses that have come whole since the last call. Each address is read once."""
        finished, self._finished, bodies = self._finished, {}, []
        for url, response in [*finished.items()]:
            with contextlib.suppress(Error):  # the browser forgets a page's bodies as it leaves
                bodies.append(Body(call(response.body), response.headers.get("content-type", "")))
                self._read.add(url)
        return bodies
