"""Read the data frames that R saved as .rds or .rda."""

import struct
import warnings
from typing import Any

import numpy as np
import pandas as pd
from rdata.conversion import SimpleConverter
from rdata.conversion._conversion import convert_attrs, convert_char
from rdata.parser import DEFAULT_ALTREP_MAP, RObject, RObjectType
from rdata.parser._xdr import ParserXDR

_TEXT_HEADER = struct.Struct(">ii")


class _Parser(ParserXDR):
    """Parses each distinct string once.

    rdata builds an object for every cell of text, which takes 30 s and 800 MB for a member
    release, where nearly all of them are blank or a repeated district.
    """

    def __init__(self, data: bytes) -> None:
        super().__init__(
            memoryview(data), expand_altrep=True, altrep_constructor_dict=DEFAULT_ALTREP_MAP
        )
        self._data = data
        self._strings: dict[bytes, RObject] = {}

    def _parse_vector_value(self, *references: Any, **named: Any) -> list[RObject]:
        items = []
        count, at = self.parse_int(), self.file.tell()
        for _ in range(count):
            flags, length = _TEXT_HEADER.unpack_from(self._data, at)
            is_text = flags & 0xFF == RObjectType.CHAR.value
            written = self._data[at : at + _TEXT_HEADER.size + max(length, 0)] if is_text else b""
            if item := self._strings.get(written):
                at += len(written)
            else:
                self.file.seek(at)
                item = self.parse_R_object(*references, **named)
                at = self.file.tell()
                if is_text:
                    self._strings[written] = item
            items.append(item)
        self.file.seek(at)
        return items


def read_frames(data: bytes) -> list[pd.DataFrame]:
    """The data frames in an inflated file. An .rds holds one object, and an .rda a chain."""
    parsed = _Parser(data.partition(b"X\n")[2]).parse_all()
    objects, rest = [], parsed.object
    while rest.info.type is RObjectType.LIST:
        first, rest = rest.value
        objects.append(first)
    # It warns of each class that it does not know, such as a tibble's.
    with warnings.catch_warnings(action="ignore"):
        frames = [_frame(each, parsed.extra.encoding or "utf-8") for each in [*objects, rest]]
    return [frame for frame in frames if frame is not None]


def _frame(found: RObject, encoding: str) -> pd.DataFrame | None:
    if found.info.type is not RObjectType.VEC:
        return None
    converter = SimpleConverter(default_encoding=encoding)

    def column(vector: RObject) -> Any:
        if vector.info.type is not RObjectType.STR:
            values = converter.convert(vector)
            # Or one NA would make 2016.0 of every 2016.
            is_gapped = np.ma.isMaskedArray(values) and values.dtype.kind == "i"
            return pd.array(values.tolist(), dtype="Int64") if is_gapped else values
        distinct = {id(item): item for item in vector.value}
        text = {
            key: convert_char(item, default_encoding=encoding) for key, item in distinct.items()
        }
        return pd.array([text[id(item)] for item in vector.value], dtype="str")

    attributes = convert_attrs(found, converter.convert)
    if "data.frame" not in attributes.get("class", ()):
        return None
    columns = map(column, found.value)
    return pd.DataFrame(dict(zip(map(str, attributes.get("names", ())), columns, strict=True)))
