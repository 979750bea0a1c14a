"""Finding a browser of the Chromium family, and the settings that keep it to the game's site."""

import json
import os
import re
import shutil
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from autosolver.errors import InputError, MachineError, install_command

_COMMANDS = (
    "chromium", "google-chrome", "google-chrome-stable", "chrome",
    "microsoft-edge", "microsoft-edge-stable", "msedge",
    "chromium-browser",  # on Ubuntu, a script that runs a snap
)  # fmt: skip
_OTHER_FAMILIES = re.compile("firefox|librewolf|waterfox|floorp|icecat|safari|epiphany", re.I)
"""Browsers that ignore --user-data-dir, and would open the user's own profile."""
_MACOS_APPS = ("Google Chrome", "Chromium", "Microsoft Edge")
_WINDOWS_PROGRAMS = (
    "Google/Chrome/Application/chrome.exe",
    "Chromium/Application/chrome.exe",
    "Microsoft/Edge/Application/msedge.exe",
)

_NOWHERE = "http://127.0.0.1:9"
"""Chromium refuses to connect to port 9, so a service pointed here never sends a packet."""

_DISABLE = "--disable-features="
_FEATURES_OFF = (
    "AimEnabled", "AimServerEligibilityEnabled", "AutofillServerCommunication",
    "CertificateTransparencyComponentUpdater", "HttpsFirstBalancedModeAutoEnable", "HttpsUpgrades",
    "MediaRouter", "NetworkTimeServiceQuerying", "OptimizationHints", "PreconnectToSearch",
    "Translate", "WebUIOmniboxAimPopup", "WebUIOmniboxPopup", "msForceBrowserSignIn",
    # Playwright needs these off, and the bot's list replaces its own.
    "AvoidCorsURLLoaderRestartOnRedirect", "AvoidUnnecessaryBeforeUnloadCheckSync",
    "DestroyProfileOnBrowserClose", "PaintHolding", "TcpPortRandomizationWin",
)  # fmt: skip

QUIET_FLAGS = (
    "--disable-client-side-phishing-detection",
    "--disable-domain-reliability",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    _DISABLE + ",".join(_FEATURES_OFF),
    f"--component-updater=url-source={_NOWHERE}",
    f"--gaia-url={_NOWHERE}",
    f"--gcm-checkin-url={_NOWHERE}",
    f"--google-base-url={_NOWHERE}",
    "--no-pings",
    "--mute-audio",
    # Nothing of the browser's own may cover the page or alter its colours.
    "--hide-crash-restore-bubble",
    "--deny-permission-prompts",
    "--test-type",
    "--disable-lcd-text",
    "--disable-smooth-scrolling",
    # On Windows the browser would start itself again, as a process that is not the bot's child.
    "--do-not-de-elevate",
)
"""The flags, beyond Playwright's own, that stop the browser's background work and prompts."""

_SANDBOX_FAILURE = re.compile(
    "no usable sandbox|sandboxing failed|sandbox helper|failed to move to new namespace", re.I
)

_PREFERENCES = {
    "translate": {"enabled": False},
    "autofill": {"profile_enabled": False, "credit_card_enabled": False},
    "browser": {"enable_spellchecking": False},
    "credentials_enable_service": False,
    "download_restrictions": 3,  # no downloads at all
    "net": {"network_prediction_options": 2},  # no connections ahead of need
    "safebrowsing": {"enabled": False},
    "search": {"suggest_enabled": False},
    "signin": {"allowed": False, "allowed_on_next_startup": False},
}


@dataclass(frozen=True)
class BrowserOptions:
    """Which browser to start, and how."""

    program: str | None = None
    """A command or a path. None: look for Chromium, Chrome and Edge."""
    arguments: tuple[str, ...] = ()
    profile: Path | None = None
    """A folder that keeps the site's storage between runs. None: a fresh one."""
    prepare: Callable[[Any], object] | None = None
    """A function that is called with the Playwright page after each load."""


def find_browser(program: str | None = None) -> str:
    """The path of a browser. Snaps come last, as they cannot see the profile made for them."""
    if program:
        return _named_browser(program)
    if found := [path for name in (*_COMMANDS, *_usual_places()) if (path := shutil.which(name))]:
        return min(found, key=lambda path: "snap" in Path(path).parts)
    raise MachineError(
        "no browser found: looked for Chromium, Chrome and Edge. "
        f"Run `{install_command('chromium')}`, or give one with --browser"
    )


def _named_browser(program: str) -> str:
    found = shutil.which(program)
    names = Path(program).name, Path(found or program).resolve().name
    if any(map(_OTHER_FAMILIES.search, names)):
        raise InputError(f"cannot drive {program}: give --browser a Chromium, Chrome or Edge")
    if not found:
        raise MachineError(f"no browser at {program}: it is not a program that can be run")
    return found


def _usual_places() -> list[str]:
    applications = (Path("/Applications"), Path.home() / "Applications")
    variables = ("PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA")
    roots = [Path(os.environ[name]) for name in variables if name in os.environ]
    return [
        *(f"{root}/{app}.app/Contents/MacOS/{app}" for app in _MACOS_APPS for root in applications),
        *(str(root / program) for program in _WINDOWS_PROGRAMS for root in roots),
    ]


def prepare_profile(options: BrowserOptions, scratch: Path) -> Path:
    """The browser's profile folder. A new one gets quiet settings; an old one is left alone."""
    folder = (options.profile or scratch / "profile").absolute()
    preferences = folder / "Default" / "Preferences"
    try:
        if not preferences.exists():
            preferences.parent.mkdir(parents=True, exist_ok=True)
            preferences.write_text(json.dumps(_PREFERENCES))
    except OSError as error:
        raise InputError(f"cannot use {folder} as a browser profile: {error.strerror}") from error
    return folder


def browser_flags(options: BrowserOptions, flags: Sequence[str]) -> list[str]:
    """The quiet flags, a screen's own and the user's. Chromium heeds only the last of a name."""
    given = [*QUIET_FLAGS, *flags, *options.arguments]
    features = [flag.removeprefix(_DISABLE) for flag in given if flag.startswith(_DISABLE)]
    return [*(f for f in given if not f.startswith(_DISABLE)), _DISABLE + ",".join(features)]


def start_failure(printed: str) -> MachineError:
    """Why the browser ended as it started, from all that it printed."""
    if _SANDBOX_FAILURE.search(printed):
        return MachineError(
            "the browser's sandbox cannot start here. Allow user namespaces, or on Debian "
            "install chromium-sandbox. For a site that you trust, --browser-arg=--no-sandbox "
            "goes without it"
        )
    if re.search("existing browser session|ProcessSingleton|profile appears to be in use", printed):
        return MachineError(
            "another browser is using this profile. Close it, or give another --browser-profile"
        )
    complaints = re.findall(r"\[err\] (.*)", printed)[-3:] or printed.splitlines()[:1]
    return MachineError(f"the browser ended as it started: {' '.join(complaints)[-400:]}")
