"""The one function that hosts call. It takes an order, as `orders.py` describes."""

from ..jit import exported
from .likely_turns import list_candidates
from .numbered import draw, mask, observe, play_numbers
from .orders import Order, Tool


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
