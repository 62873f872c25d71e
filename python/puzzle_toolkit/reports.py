"""What the programs' questions give."""

import base64
import html
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any


class Progress(float):
    """What a `progress` callback gets: the share of the work that is done, from 0 to 1.

    A search that cannot tell stays at 0. `note` may describe its state, such as the bounds so far.
    """

    note: str

    def __new__(cls, done: float, note: str = "") -> "Progress":
        progress = super().__new__(cls, done)
        progress.note = note
        return progress


class _Pictured:
    picture: str

    def _repr_svg_(self) -> str:
        return self.picture


class _Dict(_Pictured, dict[str, Any]):
    pass


class _List(_Pictured, list[Any]):
    pass


class _Text(_Pictured, str):
    pass


def _pictured(entry: Any, picture: str | None) -> Any:
    """`entry` as it is, except that a notebook shows its picture."""
    kinds: dict[type, type] = {dict: _Dict, list: _List, str: _Text}
    kind = kinds.get(type(entry))
    if kind is None or picture is None:
        return entry
    entry = kind(entry)
    entry.picture = picture
    return entry


@dataclass(frozen=True, repr=False)
class Report:
    """The answer to a question. Its attributes, or its keys, are the fields that the command's `--json` prints.

    `str` gives the command's text, and `bytes` what it would write to standard output. It is false if there is
    no solution. A notebook shows its pictures, which `pictures` has as SVG.
    """

    fields: dict[str, Any]
    _text: str = ""
    _is_found: bool = True
    _file: bytes = b""
    pictures: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list, compare=False)

    def __getattr__(self, name: str) -> Any:
        fields = vars(self).get("fields", {})
        if name not in fields:
            raise AttributeError(f"the report has no field {name!r}, only {', '.join(fields)}")
        return fields[name]

    def __getitem__(self, name: str) -> Any:
        return self.fields[name]

    def __contains__(self, name: str) -> bool:
        return name in self.fields

    def __dir__(self) -> Iterable[str]:
        return [*super().__dir__(), *self.fields]

    def __bool__(self) -> bool:
        return self._is_found

    def __bytes__(self) -> bytes:
        return self._file or self._text.encode()

    def __str__(self) -> str:
        return self._text.rstrip("\n") or self._file.decode(errors="replace") or repr(self)

    def __repr__(self) -> str:
        return f"Report({self.fields!r})"

    def _repr_html_(self) -> str:
        # As an image, nothing in a picture can reach the notebook's page.
        sources = (base64.b64encode(picture.encode()).decode() for picture in self.pictures)
        images = (f'<img alt="" style="margin:4px" src="data:image/svg+xml;base64,{it}">' for it in sources)
        return f"<div>{''.join(images)}</div><pre>{html.escape(str(self))}</pre>"
