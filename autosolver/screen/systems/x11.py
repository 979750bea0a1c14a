"""Windows and the keyboard under X11."""

import contextlib
import os
import subprocess
import tempfile
import time
from collections.abc import Callable
from types import ModuleType
from typing import Any

from Xlib import X, error

from autosolver.errors import MachineError
from autosolver.screen.systems.base import Area, Window, WindowSystem, import_pyautogui
from autosolver.screen.systems.cookies import environment_with, explicit_authority

_GROUP_BITS = 0x6000
"""Set in the pointer's state while a keyboard layout other than the first is active."""
_REMAP_S = 0.08
"""Time for the browser to notice that a key has a new meaning."""
_ALIAS = "autosolver-key"
_SMALLEST_WINDOW_PX = 200
"""A browser has smaller windows too, for menus and the clipboard."""
_USUAL_KEYS = dict(
    zip("йцукенгшщзхъфывапролджэячсмитьбюё", "qwertyuiop[]asdfghjkl;'zxcvbnm,.`", strict=True)
)
"""Where a Russian keyboard has its letters, for sites that go by the key and not by its meaning."""


class X11(WindowSystem):
    """The display named by `DISPLAY`. Letters that the layout lacks go on unused keycodes.

    On a display that is the bot's own, the keys of characters outside the alphabet count as unused.
    """

    def __init__(self, alphabet: str, is_own: bool) -> None:
        if not os.environ.get("DISPLAY"):
            raise MachineError("no display: DISPLAY is not set. Choose --screen private")
        try:
            self.pyautogui = _connected_pyautogui()
        except (error.DisplayError, error.ConnectionClosedError, OSError) as failure:
            raise MachineError(f"no display: {failure}") from failure
        self._display = self.pyautogui.platformModule._display
        self._display.set_error_handler(lambda *_: None)  # windows may vanish at any moment
        self._root = self._display.screen().root
        first, last = self._display.display.info.min_keycode, self._display.display.info.max_keycode
        self._keys = dict(
            enumerate(self._display.get_keyboard_mapping(first, last - first + 1), first)
        )
        self._is_own, self._environment = is_own, dict(os.environ)
        self._lent: dict[str, int] = {}
        self.lay_out(alphabet)

    def lay_out(self, alphabet: str) -> None:
        had_lent, keys = bool(self._lent), self._keys
        self._give_back()
        self._plain = {symbols[0]: code for code, symbols in reversed(keys.items())}
        self._shifted = {symbols[1]: code for code, symbols in keys.items()}
        self._free = [
            code for code, symbols in keys.items() if code > min(keys) and not any(symbols)
        ]
        missing = [letter for letter in alphabet if _keysym(letter) not in self._plain]
        if self._is_own:
            missing = self._take_over_keys(missing, alphabet)
        for letter in [c for c in missing if _keysym(c) not in self._shifted][: len(self._free)]:
            self._lend(letter, self._free.pop())
        if had_lent or self._lent:
            self._announce()

    def _announce(self) -> None:
        """Chromium reads the layout again only when a whole one is loaded, so load this one."""
        name = self._environment["DISPLAY"]
        with contextlib.suppress(OSError):  # then the letters are clicked
            subprocess.run(["xkbcomp", name, name], env=self._environment, capture_output=True)
        time.sleep(_REMAP_S)

    def _take_over_keys(self, missing: list[str], alphabet: str) -> list[str]:
        """Put letters on their usual keys, and free the other unneeded ones. Returns the rest."""
        needed = {self._shifted.get(_keysym(character)) for character in alphabet}
        spare = [key for key in _USUAL_KEYS.values() if key not in alphabet]
        codes = {key: self._plain.get(_keysym(key)) for key in spare}
        unneeded = {key: code for key, code in codes.items() if code and code not in needed}
        for letter in missing:
            if (key := _USUAL_KEYS.get(letter, "")) in unneeded:
                self._lend(letter, unneeded.pop(key))
        self._free += unneeded.values()  # these go first, as pages know their key codes
        return [letter for letter in missing if letter not in self._lent]

    def type_character(self, character: str) -> None:
        state = self._root.query_pointer().mask
        if state & X.LockMask:
            self.pyautogui.press("capslock")
        symbol = None if state & _GROUP_BITS or character in self._lent else _keysym(character)
        keys = self.pyautogui.platformModule.keyboardMapping
        if symbol in self._plain:
            keys[_ALIAS] = self._plain[symbol]
        elif symbol in self._shifted:
            keys[_ALIAS] = self._shifted[symbol]
            self.pyautogui.hotkey("shift", _ALIAS)
            return
        else:
            keys[_ALIAS] = self._borrow(character)
        self.pyautogui.press(_ALIAS)

    def _borrow(self, character: str) -> int:
        """The keycode for a character. If none is free, the one used longest ago is taken."""
        if character not in self._lent:
            if not self._free and not self._lent:
                raise MachineError(f"cannot type {character}: the keyboard has no unused keycode")
            oldest = next(iter(self._lent), "")
            self._lend(character, self._free.pop() if self._free else self._lent.pop(oldest))
            self._announce()
        self._lent[character] = self._lent.pop(character)
        return self._lent[character]

    def _lend(self, character: str, code: int) -> None:
        self._display.change_keyboard_mapping(code, [(_keysym(character),) * 2])
        self._display.sync()
        self._lent[character] = code
        self._plain = {symbol: key for symbol, key in self._plain.items() if key != code}
        self._shifted = {symbol: key for symbol, key in self._shifted.items() if key != code}

    def _give_back(self) -> None:
        for code in self._lent.values():
            self._display.change_keyboard_mapping(code, [tuple(self._keys[code])])
        self._display.sync()
        self._lent = {}

    def focused(self) -> Window | None:
        focus = self._display.get_input_focus().focus
        if focus in (X.PointerRoot, self._root):  # no window manager: keys follow the pointer
            focus = self._root.query_pointer().child
        return self._top_level(focus)

    def window_at(self, x: int, y: int) -> Window | None:
        return self._top_level(self._root.translate_coords(self._root, x, y).child)

    def adopt(self, is_wanted: Callable[[int | None], bool]) -> Window | None:
        for frame in reversed(self._root.query_tree().children):
            window = self._top_level(frame)
            area = self.area(window) if window else None
            is_large = area and min(area.width, area.height) >= _SMALLEST_WINDOW_PX
            if window and is_large and is_wanted(window.pid):
                self._resource(window).set_input_focus(X.RevertToPointerRoot, X.CurrentTime)
                self._display.sync()
                return window
        return None

    def area(self, window: Window) -> Area | None:
        with contextlib.suppress(error.XError):
            resource = self._resource(window)
            if resource.get_attributes().map_state == X.IsViewable:
                size, corner = resource.get_geometry(), self._root.translate_coords(resource, 0, 0)
                return Area(corner.x, corner.y, size.width, size.height)
        return None

    def resize(self, window: Window, width: int, height: int) -> None:
        self._resource(window).configure(width=width, height=height)
        self._display.sync()

    def title(self, window: Window) -> str:
        with contextlib.suppress(error.XError):
            name = self._property(self._resource(window), "_NET_WM_NAME") or ""
            return name.decode(errors="replace") if isinstance(name, bytes) else str(name)
        return ""

    def _top_level(self, resource: Any) -> Window | None:
        """The program's own window in the tree that holds `resource`, inside any frame."""
        if isinstance(resource, int) or resource == self._root:
            return None
        with contextlib.suppress(error.XError):
            while (parent := resource.query_tree().parent) != self._root:
                resource = parent
            unseen = [resource]
            for inner in unseen:
                if pid := self._property(inner, "_NET_WM_PID"):
                    return Window(inner.id, pid[0])
                unseen.extend(inner.query_tree().children)
            return Window(resource.id, None)
        return None

    def _resource(self, window: Window) -> Any:
        return self._display.create_resource_object("window", window.handle)

    def _property(self, resource: Any, name: str) -> Any:
        found = resource.get_full_property(self._display.get_atom(name), X.AnyPropertyType)
        return found.value if found else None

    def is_disconnection(self, failure: Exception) -> bool:
        """The context counts, as python3-Xlib raises TypeError while it reports a broken pipe."""
        kinds = error.ConnectionClosedError, ConnectionError
        return isinstance(failure, kinds) or isinstance(failure.__context__, kinds)

    def close(self) -> None:
        self._give_back()
        self._display.close()


def _keysym(character: str) -> int:
    return ord(character) if ord(character) < 0x100 else 0x1000000 + ord(character)


def _connected_pyautogui() -> ModuleType:
    with tempfile.NamedTemporaryFile(buffering=0) as authority:
        authority.write(explicit_authority(os.environ["DISPLAY"]))
        with environment_with({"XAUTHORITY": authority.name}):
            return import_pyautogui()
