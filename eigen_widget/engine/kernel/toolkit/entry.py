"""The one function that hosts call. It takes a request, as `request_layout.py` describes."""

from ..jit import exported
from .candidates import list_candidates
from .encoding import mask, observe, play_numbers, sample
from .request_layout import Tool, ToolRequest


@exported
def step(request: ToolRequest) -> int:
    if request.tool == Tool.STEP:
        return play_numbers(request)
    if request.tool == Tool.CANDIDATES:
        list_candidates(request)
    elif request.tool == Tool.OBSERVE:
        observe(request)
    elif request.tool == Tool.MASK:
        mask(request)
    else:
        sample(request)
    return int(request.count)
