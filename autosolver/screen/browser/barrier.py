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
        self._banned: set[object] = set()

    def _forbids(self, *write: object) -> bool:
        """Whether a write must be stopped. One that a try sets off is banned from then on."""
        if self.permit == Permit.TRY:
            self._banned.add(write)
        if self.permit == Permit.WRITE:
            return write in self._banned
        return self.permit != Permit.LOAD

    def on_request(self, route: Any) -> object:
        request = route.request
        if not (offence := self._offence(request)):
            return quietly(route.fallback)
        is_foreign = not (request.is_navigation_request() or is_same_site(request.url, self.home))
        is_analytics = is_foreign or request.resource_type == "ping"
        self.aborted.append(Aborted(offence, site_address(request.url), is_analytics))
        if offence == _NEW_TAB:  # it gets an empty page, or `on_popup` would never hear of it
            return quietly(lambda: route.fulfill(content_type="text/html", body=""))
        return quietly(lambda: route.abort("aborted"))  # with this code, the page stays as it is

    def _offence(self, request: Any) -> str:
        """What a forbidden request tries to do, in the words of `Aborted`. Empty for any other."""
        try:
            frame = request.frame
        except Error:  # a new tab's first request has no frame yet, nor has a service worker's
            return _NEW_TAB if request.is_navigation_request() else ""
        if frame.page != self._page:
            return ""
        is_going = request.is_navigation_request() and frame == self._page.main_frame
        if is_going and self.permit != Permit.LOAD and not is_same_site(request.url, self.home):
            return "going to"
        if request.method in _READS:
            return ""
        is_forbidden = self._forbids(request.method, request.url, request.post_data_buffer)
        return request.method if is_forbidden else ""

    def on_socket(self, socket: Any) -> None:
        server = socket.connect_to_server()

        def on_message(message: str | bytes) -> None:
            if self._forbids(socket.url, message):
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
