"""Opening a screen of any kind. Each back end is imported only when it is chosen."""

import contextlib
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING

from autosolver.errors import MachineError
from autosolver.screen.base import Screen, ScreenKind
from autosolver.screen.browser.options import BrowserOptions

if TYPE_CHECKING:
    from autosolver.screen.base import Pixels


def default_kind() -> ScreenKind:
    return ScreenKind.PRIVATE if sys.platform == "linux" else ScreenKind.DESKTOP


def open_screen(
    kind: ScreenKind, url: str, browser: BrowserOptions, alphabet: str, tell: Callable[[str], None]
) -> Screen:
    """A browser at `url`, ready to type `alphabet`. `tell` gets messages for the user.

    The browser may still be starting: the first capture waits for it, and says if it has failed.
    """
    if kind == ScreenKind.HEADLESS:
        from autosolver.screen.page import HeadlessScreen

        return HeadlessScreen(url, browser)
    if kind == ScreenKind.PRIVATE:
        if sys.platform in ("win32", "darwin"):
            raise MachineError("the private screen needs X11. Choose --screen headless or desktop")
        from autosolver.screen.private import PrivateScreen

        return PrivateScreen(url, browser, alphabet)
    from autosolver.screen.desktop import DesktopScreen

    with contextlib.ExitStack() as on_failure:
        screen = on_failure.enter_context(DesktopScreen(alphabet, tell))
        screen.launch(url, browser)
        on_failure.pop_all()
    return screen


def attach_screen(
    alphabet: str, tell: Callable[[str], None], shows_game: "Callable[[Pixels], bool]"
) -> Screen:
    """The window on the desktop in which the user already has a game open."""
    from autosolver.screen.desktop import DesktopScreen

    with contextlib.ExitStack() as on_failure:
        screen = on_failure.enter_context(DesktopScreen(alphabet, tell))
        screen.attach(shows_game)
        on_failure.pop_all()
    return screen
