"""A page with nothing but the engine's client, as `window.engine`."""

import shutil
import subprocess

from eigen_widget.engine.built import payload

from ..support import ROOT

ESBUILD = shutil.which("esbuild", path=ROOT / "js" / "node_modules" / ".bin")
ALLOWING = "default-src 'none'; script-src 'unsafe-inline' 'wasm-unsafe-eval'; worker-src blob:"


def write_engine_page(path, policy=ALLOWING):
    """Returns its address."""
    command = [ESBUILD, "src/engine/index.ts", "--bundle", "--minify", "--global-name=client"]
    done = subprocess.run(command, cwd=ROOT / "js", check=True, capture_output=True)
    path.write_text(
        f'<meta charset="utf-8"><meta http-equiv="Content-Security-Policy" content="{policy}">'
        f'<script>{done.stdout.decode()}; var engine = new client.Engine("{payload()}")</script>',
        encoding="utf-8",
    )
    return path.as_uri()
