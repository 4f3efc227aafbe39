from collections.abc import Mapping

class BasePen:
    def __init__(self, glyphSet: Mapping[str, object]) -> None: ...
