from gpiozero import Factory, Pin, PinInfo

class MockPin(Pin):
    _number: int
    _function: str
    _pull: str
    def __init__(self, factory: MockFactory, info: PinInfo) -> None: ...

class MockFactory(Factory):
    def __init__(self, revision: str | None = ..., pin_class: type[MockPin] | None = ...) -> None: ...
