from collections.abc import Iterator

POLLIN: int

class poll:
    def register(self, stream: object, events: int, /) -> None: ...
    def ipoll(self, timeout_ms: int, /) -> Iterator[tuple[object, int]]: ...
