"""The package's exceptions."""

import json
from typing import Any, TypeVar

T = TypeVar("T")


class PuzzleError(Exception):
    """What every exception of this package is.

    A fault in a text has its `source`, `line` and `column`, which count from 1. `help` may say what to do about it.
    """

    help: str | None = None
    source: str | None = None
    line: int | None = None
    column: int | None = None


class InputError(PuzzleError, ValueError):
    """The puzzle, or a setting, cannot be understood or makes no sense."""


class LimitError(InputError):
    """The input is past a limit of size or nesting."""


class FileError(PuzzleError, OSError):
    """A file could not be read or written."""


class InternalError(PuzzleError, RuntimeError):
    """The package is at fault."""


class Incomplete(PuzzleError):
    """A search was cut short, so it has no answer.

    `stopped` gives the reason, such as "time_limit". `partial` is what it had by then, in the form of the answer: a
    count is a lower bound, and a cheapest solution is only the best so far.
    """

    def __init__(self, stopped: str, partial: Any = None) -> None:
        super().__init__(stopped, partial)
        self.stopped = stopped
        self.partial = partial

    def __str__(self) -> str:
        return f"the search was cut short ({self.stopped}); `partial` has what it found"


def _whole(value: T, stopped: str | None) -> T:
    if stopped is not None:
        raise Incomplete(stopped, value)
    return value


def _incomplete(stop: str) -> Incomplete:
    return Incomplete(json.loads(stop))


def _refusal(error: str) -> PuzzleError:
    fields = json.loads(error)
    kinds = {"input": InputError, "limit": LimitError, "internal": InternalError}
    place = "{source}:{line}:{column}: ".format(**fields) if "line" in fields else ""
    advice = f" ({fields['help']})" if fields["help"] else ""
    exception: PuzzleError = kinds.get(fields["kind"], FileError)(place + fields["message"] + advice)
    for name in ("help", "source", "line", "column"):
        setattr(exception, name, fields.get(name))
    return exception
