from typing import overload

class Pin:
    IN: int
    OPEN_DRAIN: int
    PULL_UP: int
    def __init__(self, id: int, mode: int = ..., pull: int = ..., *, value: int = ...) -> None: ...
    @overload
    def __call__(self) -> int: ...
    @overload
    def __call__(self, value: int, /) -> None: ...
