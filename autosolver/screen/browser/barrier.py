"""The barrier: it aborts what the page tries to send, open or leave for without a permit."""

from typing import Any

from playwright.sync_api import Error

from autosolver.screen.address import is_same_site, site_address
from autosolver.screen.base import Aborted, Permit
from autosolver.screen.browser.calls import quietly

_READS = ("GET", "HEAD", "OPTIONS")
_NEW_TAB = "a new tab for"


class Barrier:
    """The handlers of one page's requests. `home` is where its latest permitted load has led."""

    def __init__(self, page: Any, home: str) -> None:
        self._page, self.home = page, home
        self.permit = Permit.LOAD
        self.aborted: list[Aborted] = []
        self._tried: set[object] = set()

    def _holds(self, *write: object) -> bool:
        """Whether a write is held back: by the permit, or since a try has set it off before."""
        if self.permit == Permit.TRY:
            self._tried.add(write)
        return self.permit == Permit.READ or (self.permit != Permit.LOAD and write in self._tried)

    def on_request(self, route: Any) -> object:
        request = route.request
        if not (method := self._fault(request)):
            return quietly(route.fallback)
        is_foreign = not (request.is_navigation_request() or is_same_site(request.url, self.home))
        is_analytics = is_foreign or request.resource_type == "ping"
        self.aborted.append(Aborted(method, site_address(request.url), is_analytics))
        if method == _NEW_TAB:  # one that loads nothing is never reported, and would keep the keys
            return quietly(lambda: route.fulfill(content_type="text/html", body=""))
        return quietly(lambda: route.abort("aborted"))  # with this code, the page stays as it is

    def _fault(self, request: Any) -> str:
        """What a request is, if it is not permitted."""
        try:
            frame = request.frame
        except Error:  # a new tab's first request has no frame yet, nor has a service worker's
            return _NEW_TAB if request.is_navigation_request() else ""
        if frame.page != self._page:
            return ""
        is_going = request.is_navigation_request() and frame == self._page.main_frame
        if is_going and self.permit != Permit.LOAD and not is_same_site(request.url, self.home):
            return "going to"
        is_write = request.method not in _READS
        is_held = is_write and self._holds(request.method, request.url, request.post_data_buffer)
        return request.method if is_held else ""

    def on_socket(self, socket: Any) -> None:
        server = socket.connect_to_server()

        def on_message(message: str | bytes) -> None:
            if self._holds(socket.url, message):
                is_foreign = not is_same_site(socket.url, self.home)
                self.aborted.append(Aborted("a message to", site_address(socket.url), is_foreign))
            else:
                server.send(message)

        socket.on_message(on_message)

    def on_download(self, download: Any) -> object:
        self.aborted.append(Aborted("a download of", site_address(download.url)))
        return quietly(download.cancel)

    def on_popup(self, popup: Any) -> object:
        return quietly(popup.close)
