"""The `autosolver` command: gathers the commands, and turns failures into messages."""

import importlib
import io
import math
import os
import sys
from typing import Annotated

import typer

from autosolver.cli import interrupts
from autosolver.cli.output import warn
from autosolver.errors import AutosolverError, MachineError

COMMANDS = (
    "play", "sites", "history", "replay", "read", "label", "suggest", "audit", "calibrate",
    "doctor", "verify", "bench", "optimize", "review", "practice", "pack",
)  # fmt: skip
_LEAST_MEMORY_MB = 250
"""The least `ulimit -v`. Under a lower one, Z3 and NumPy end the process without a message."""
_STOPPED = 130
"""The exit code after Ctrl-C or a request to terminate."""

app = typer.Typer(
    help="Plays any web clone of Wordle unattended.\n\nExample: autosolver play --games 3",
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)

for _name in COMMANDS:
    _command = getattr(importlib.import_module(f"autosolver.cli.commands.{_name}"), _name)
    if isinstance(_command, typer.Typer):
        app.add_typer(_command, name=_name)
    else:
        app.command(_name)(_command)


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"autosolver {version('autosolver')}")
        raise typer.Exit


@app.callback()
def _before_any_command(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    if (limit_mb := _memory_limit_mb()) < _LEAST_MEMORY_MB:
        raise MachineError(
            f"out of memory: `ulimit -v` allows {limit_mb:.0f} MB, "
            f"and at least {_LEAST_MEMORY_MB} MB is needed"
        )


def _memory_limit_mb() -> float:
    if sys.platform == "win32":
        return math.inf
    import resource

    limit = resource.getrlimit(resource.RLIMIT_AS)[0]
    return math.inf if limit == resource.RLIM_INFINITY else limit / 1e6


def _print_any_alphabet() -> None:
    """Write UTF-8 to files and pipes. On Windows their code page lacks most letters and emoji."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            is_chosen = stream.isatty() or "PYTHONIOENCODING" in os.environ
            encoding = stream.encoding if is_chosen else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")


def main() -> None:
    """Run the command line."""
    # No matrix here is large, and idle BLAS threads would spin on a core that the browser needs.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    _print_any_alphabet()
    interrupts.unwind_on_signals()
    try:
        app(prog_name="autosolver")
    except AutosolverError as error:
        warn(str(error), label="error")
        sys.exit(error.exit_code)
    except MemoryError:
        warn("out of memory: allow more, or use shorter lists or smaller images", label="error")
        sys.exit(MachineError.exit_code)
    except (Exception, KeyboardInterrupt) as error:
        if interrupts.was_interrupted():
            sys.exit(_STOPPED)
        if (limit_mb := _memory_limit_mb()) == math.inf:
            raise
        # A native library that cannot be mapped, or cannot allocate, raises whatever it likes.
        cause = str(error).strip().rpartition("\n")[2]
        warn(f"out of memory, it seems: `ulimit -v` allows {limit_mb:.0f} MB ({cause})", "error")
        sys.exit(MachineError.exit_code)
