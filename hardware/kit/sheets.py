from typing import NamedTuple


class Printable(NamedTuple):
    title: str
    svg: str
    width_mm: float
    height_mm: float
    copies: int = 1
