"""The one function that hosts call. It takes an order, as `orders.py` describes."""

from ..jit import exported
from .candidates import list_candidates
from .encoding import draw, mask, observe, play_numbers
from .request_layout import Order, Tool


@exported
def step(order: Order) -> int:
    if order.tool == Tool.STEP:
        return play_numbers(order)
    if order.tool == Tool.CANDIDATES:
        list_candidates(order)
    elif order.tool == Tool.OBSERVE:
        observe(order)
    elif order.tool == Tool.MASK:
        mask(order)
    else:
        draw(order)
    return int(order.count)
