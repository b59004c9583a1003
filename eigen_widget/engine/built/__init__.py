"""What `python -m scripts.build_engine` makes of the kernel. Do not edit the files beside this."""

import hashlib
import json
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
