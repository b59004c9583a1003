"""The engine as a page carries it. `js/src/engine/payload.ts` unpacks it."""

import base64
import gzip
from functools import cache

from . import built


@cache
def payload() -> str:
    """The WebAssembly's length, itself and the weights, gzipped and written in base 64."""
    from .weights import shipped_weights

    module = built.read(built.WEBASSEMBLY)
    # With the sign in the lowest bit, the high bytes are nearly all 0, and compress best apart.
    signed = shipped_weights().view("i2")
    weights = (signed << 1 ^ signed >> 15).astype("<i2").tobytes()
    content = len(module).to_bytes(4, "little") + module + weights[::2] + weights[1::2]
    return base64.b64encode(gzip.compress(content, 6, mtime=0)).decode("ascii")
