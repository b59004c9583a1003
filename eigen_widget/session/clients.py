"""Reads front ends' requests, and remembers the answer that each is owed."""

import msgspec

from .commands import Request
from .state import Answer

_REMEMBERED_PAGES = 8
_REMEMBERED_REFUSALS = 64


class MalformedRequestError(ValueError):
    pass


def read_request(content: object) -> Request:
    """A request from parsed JSON, with every field checked."""
    try:
        return msgspec.convert(content, Request)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise MalformedRequestError(
            f"The board sent a message that Python cannot use: {error}"
        ) from None


class Clients:
    """One actor's pages."""

    def __init__(self) -> None:
        #: By client, the latest last.
        self.answers: dict[str, Answer] = {}

    def is_repeat(self, request: Request) -> bool:
        answer = self.answers.get(request.client)
        return answer is not None and request.id <= answer.id

    def answer(self, request: Request, refusal: str | None = None) -> None:
        earlier = self.answers.pop(request.client, None)
        refused = earlier.refused if earlier else []
        refused = [entry for entry in refused if entry[0] > request.seen]
        if refusal is not None and len(refused) < _REMEMBERED_REFUSALS:
            refused.append((request.id, refusal))
        self.answers[request.client] = Answer(request.id, refused)
        if len(self.answers) > _REMEMBERED_PAGES:
            del self.answers[next(iter(self.answers))]
