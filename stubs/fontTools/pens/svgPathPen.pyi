from collections.abc import Callable, Mapping

from fontTools.pens.basePen import BasePen

class SVGPathPen(BasePen):
    def __init__(self, glyphSet: Mapping[str, object], ntos: Callable[[float], str]) -> None: ...
    def getCommands(self) -> str: ...
