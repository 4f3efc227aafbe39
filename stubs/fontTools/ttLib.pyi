from collections.abc import Mapping
from typing import Literal

from fontTools.pens.basePen import BasePen

class _Head:
    unitsPerEm: int

class _Glyph:
    width: float
    def draw(self, pen: BasePen) -> None: ...

class TTFont:
    def __init__(self, file: str) -> None: ...
    def __getitem__(self, table: Literal["head"]) -> _Head: ...
    def getBestCmap(self) -> Mapping[int, str]: ...
    def getGlyphSet(self) -> Mapping[str, _Glyph]: ...
