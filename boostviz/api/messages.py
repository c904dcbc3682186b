"""What passes between a run and the process that draws it."""

from enum import Enum, auto
from typing import IO, TypeVar

from msgspec import Struct, msgpack

Message = TypeVar("Message", bound=Struct)
_LENGTH_BYTES = 8


class Order(Struct, frozen=True):
    """The arguments of `run.plot`."""

    what: str
    rounds: list[int]
    size: tuple[int, int] | None
    dark: bool
    booster: int | None
    row: int | None
    plane: list[str] | None  # empty for the most important features


class FoldErrors(Struct):
    """A `Validation`, which documents do not keep."""

    errors: list[list[float]]
    shares: list[float]
    baseline: float
    test_baseline: float | None


class Question(Struct):
    key: str  # of the run
    order: Order
    suffix: str | None  # None asks for the form that a notebook shows
    document: bytes | None = None  # sent only after the answer UNKNOWN_RUN
    folds: FoldErrors | None = None


class Outcome(Enum):
    DRAWN = auto()
    UNKNOWN_RUN = auto()
    REFUSED = auto()
    FAILED = auto()


class Answer(Struct):
    outcome: Outcome
    text: str = ""  # what the picture shows, or why there is none
    contents: bytes = b""
    suffix: str = ""


def send(pipe: IO[bytes], message: Struct) -> None:
    encoded = msgpack.encode(message)
    pipe.write(len(encoded).to_bytes(_LENGTH_BYTES))
    pipe.write(encoded)
    pipe.flush()


def receive(pipe: IO[bytes], kind: type[Message]) -> Message:
    length = int.from_bytes(_exactly(pipe, _LENGTH_BYTES))
    return msgpack.decode(_exactly(pipe, length), type=kind)


def _exactly(pipe: IO[bytes], length: int) -> bytes:
    data = pipe.read(length)
    if len(data) < length:
        raise EOFError
    return data
