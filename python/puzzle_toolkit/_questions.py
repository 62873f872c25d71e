"""A function for each question of a program, made from what its `--help` knows."""

import inspect
import json
import keyword
import operator
import os
import textwrap
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, TypeAlias, TypedDict

from . import _native
from .errors import Incomplete, InputError
from .reports import Progress, Report, _pictured

Path: TypeAlias = str | os.PathLike[str]
Input: TypeAlias = str | bytes | os.PathLike[str]
"""A `str` is the text itself, `bytes` are a file's contents, and a `pathlib.Path` is a file to read."""

Watcher: TypeAlias = Callable[[Progress], object]
Settings: TypeAlias = tuple[float | None, int | None, Watcher | None]

ANSWERED, NO_SOLUTION, BAD_INPUT, STOPPED = range(4)
SETTINGS = {
    "time_limit": "Raise Incomplete after this many seconds",
    "threads": "Threads to use [default: all cores]",
    "progress": "Called with a Progress, some twenty times a second",
}


class Described(TypedDict):
    name: str
    about: str
    fields: list[dict[str, Any]]


@dataclass
class Field:
    """A field of a request."""

    name: str
    flag: str | None
    help: str | None
    kind: str
    choices: list[str]
    defaults: list[str]
    is_list: bool
    is_required: bool

    @property
    def keyword(self) -> str:
        """Its flag, as far as Python allows."""
        name = (self.flag or self.name).replace("-", "_")
        return name + "_" * keyword.iskeyword(name)

    @property
    def parameter(self) -> inspect.Parameter:
        kind = inspect.Parameter.KEYWORD_ONLY if self.flag else inspect.Parameter.POSITIONAL_OR_KEYWORD
        default = inspect.Parameter.empty if self.is_required else False if self.kind == "bool" else None
        return inspect.Parameter(self.keyword, kind, default=default)

    @property
    def doc(self) -> str:
        choices = f" [one of: {', '.join(self.choices)}]" if self.choices and self.kind != "bool" else ""
        default = f" [default: {', '.join(self.defaults)}]" if self.defaults and self.kind != "bool" else ""
        return f"{self.help or ''}{choices}{default}"

    def encode(self, value: Any) -> Any:
        if not self.is_list:
            return self._encode_one(value)
        is_one = isinstance(value, str | bytes) or not hasattr(value, "__iter__")
        return [self._encode_one(one) for one in ([value] if is_one else value)]

    def _encode_one(self, value: Any) -> Any:
        if isinstance(value, os.PathLike):
            return {"file": os.fspath(value)} if self.kind == "input" else os.fspath(value)
        if self.kind == "input" and isinstance(value, str) and "." in value and os.path.isfile(value):
            raise InputError(f"a str is the text itself: to read the file, give pathlib.Path({value!r})")
        if self.kind == "input" and isinstance(value, Report):
            return json.dumps(value.fields)
        if self.kind == "input" and isinstance(value, bytes):
            return {"name": "<bytes>", "bytes": list(value)}
        if self.kind == "text" and self.choices and value not in self.choices:
            raise InputError(f"{self.keyword} is one of {', '.join(self.choices)}, not {value!r}")
        return value


def questions_of(program: str) -> list[tuple[Described, list[Field]]]:
    described: list[Described] = json.loads(_native.describe(program))
    return [(question, [Field(**field) for field in question["fields"]]) for question in described]


def _integer(digits: str) -> int:
    # `int` itself refuses more than 4,300 digits.
    return int(digits) if len(digits) < 600 else int(Decimal(digits))


def reply(program: str, question: str, request: dict[str, Any], settings: Settings) -> tuple[Report, str | None]:
    """The report, and why it is not the answer if it is not."""
    answer = _native.ask(program, json.dumps({question: request}, default=operator.index), settings)
    for warning in answer["warnings"]:
        warnings.warn(warning, stacklevel=3)
    if answer["status"] == BAD_INPUT:
        raise InputError("\n".join(answer["warnings"] + answer["notes"]) or answer["text"])
    fields = json.loads(answer["json"], parse_int=_integer)
    for index, picture in enumerate(answer["pictures"]):
        entries = fields[answer["list"]]
        entries[index] = _pictured(entries[index], picture)
    pictures = [it for it in answer["pictures"] if it] or [it for it in [answer["picture"]] if it]
    report = Report(fields, answer["text"], answer["status"] != NO_SOLUTION, answer["file"], pictures, answer["notes"])
    return report, fields.get("stopped", "interrupted") if answer["status"] == STOPPED else None


def _function(module: str, question: Described, fields: list[Field]) -> Callable[..., Report]:
    common = [inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None) for name in SETTINGS]
    signature = inspect.Signature(sorted((it.parameter for it in fields), key=lambda it: it.kind) + common)

    def ask(*args: Any, **kwargs: Any) -> Report:
        given = signature.bind(*args, **kwargs).arguments
        request = {it.name: it.encode(given[it.keyword]) for it in fields if given.get(it.keyword) is not None}
        settings = given.get("time_limit"), given.get("threads"), given.get("progress")
        report, stopped = reply(module.rpartition(".")[2], question["name"], request, settings)
        if stopped is not None:
            raise Incomplete(stopped, report)
        return report

    docs = {it.keyword: it.doc for it in fields} | SETTINGS
    lines = (textwrap.fill(f"{name}: {doc}", 100, subsequent_indent="    ") for name, doc in docs.items())
    ask.__doc__ = f"{question['about']}.\n\n" + "\n".join(lines)
    ask.__name__ = ask.__qualname__ = question["name"].replace("-", "_")
    ask.__module__ = module
    vars(ask)["__signature__"] = signature
    return ask


def define(module: dict[str, Any]) -> None:
    """Gives the module that has these globals the questions of the program that it is named after."""
    name = module["__name__"]
    functions = [_function(name, *question) for question in questions_of(name.rpartition(".")[2])]
    module.update({it.__name__: it for it in functions}, __all__=[it.__name__ for it in functions])
