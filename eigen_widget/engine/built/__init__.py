"""What `python -m scripts.build_engine` makes of the kernel. Do not edit the files beside this."""

import base64
import gzip
import hashlib
import json
from functools import cache
from pathlib import Path

FOLDER = Path(__file__).parent
BITCODE, WEBASSEMBLY, MANIFEST = "kernel.bc", "kernel.wasm", "manifest.json"
TOOLKIT_BITCODE, TOOLKIT_WEBASSEMBLY = "toolkit.bc", "toolkit.wasm"
BINARIES = BITCODE, WEBASSEMBLY, TOOLKIT_BITCODE, TOOLKIT_WEBASSEMBLY


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def read(name: str) -> bytes:
    """A built file, checked first: damaged machine code would crash the process."""
    advice = "Install eigen-widget again."
    try:
        content = (FOLDER / name).read_bytes()
        expected = json.loads((FOLDER / MANIFEST).read_bytes())[name]
    except (OSError, ValueError, LookupError, TypeError) as error:
        raise RuntimeError(f"cannot read the engine's files in {FOLDER}. {advice}") from error
    if digest(content) != expected:
        raise RuntimeError(f"the engine's file {FOLDER / name} is damaged. {advice}")
    return content


@cache
def payload() -> str:
    """The engine as a page carries it, which `js/src/engine/payload.ts` unpacks.

    It is the WebAssembly's length, the WebAssembly and the weights, gzipped and in base 64.
    """
    from ..weights import shipped_weights

    module = read(WEBASSEMBLY)
    # With the sign in the lowest bit, the high bytes are nearly all 0, and compress best apart.
    signed = shipped_weights().view("i2")
    weights = (signed << 1 ^ signed >> 15).astype("<i2").tobytes()
    content = len(module).to_bytes(4, "little") + module + weights[::2] + weights[1::2]
    return base64.b64encode(gzip.compress(content, 6, mtime=0)).decode("ascii")
