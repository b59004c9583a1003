"""Starts a browser and notebook servers on this machine, and drives JupyterLab."""

import json
import os
import re
import secrets
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from urllib.error import HTTPError, URLError
from urllib.request import ProxyHandler, build_opener

import nbformat

from run import browser_on_path

KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


def launch(playwright):
    return playwright.chromium.launch(executable_path=browser_on_path(), args=QUIET)


def new_page(browser, **options):
    """A page that cannot reach anything but this machine."""
    context = browser.new_context(**{"viewport": {"width": 1280, "height": 900}, **options})
    context.set_default_timeout(30_000)
    context.route(
        re.compile(r"^https?://(?!127\.0\.0\.1[:/])"),
        lambda route: route.abort(),
    )
    return context.new_page()


def write_notebook(path, *sources):
    cells = [nbformat.v4.new_code_cell(source) for source in sources]
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": KERNEL}), path)


def own_settings(folder):
    names = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"]
    names += ["JUPYTERLAB_SETTINGS_DIR", "JUPYTERLAB_WORKSPACES_DIR", "XDG_CONFIG_HOME"]
    folders = {name: str(folder / ".settings" / name) for name in names}
    return {**os.environ, **folders, "JUPYTER_PREFER_ENV_PATH": "0"}


@contextmanager
def server(folder, *arguments, python=sys.executable):
    """Run `python -m …` with {port} filled in, and give its address once it answers."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    url, log = f"http://127.0.0.1:{port}", folder / ".server.log"
    command = [str(python), "-m", *(a.replace("{port}", str(port)) for a in arguments)]
    with log.open("w") as output:
        process = subprocess.Popen(
            command, cwd=folder, env=own_settings(folder), stdout=output, stderr=output
        )
    try:
        deadline = time.monotonic() + 120
        while not answers(url):
            assert process.poll() is None, log.read_text()
            assert time.monotonic() < deadline, log.read_text()
            time.sleep(0.1)
        yield url
    finally:
        process.terminate()
        try:
            process.wait(15)
        except subprocess.TimeoutExpired:
            process.kill()


def answers(url):
    try:
        build_opener(ProxyHandler({})).open(f"{url}/favicon.ico", timeout=5).close()
    except HTTPError:
        return True
    except (URLError, OSError):
        return False
    return True


@contextmanager
def lab_server(folder, python=sys.executable):
    """Gives a function from a notebook's name to its address."""
    token = secrets.token_hex(8)
    settings = folder / ".settings" / "JUPYTERLAB_SETTINGS_DIR" / "@jupyterlab"
    for name, values in {
        "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
        "docmanager-extension/plugin": {"autosave": False},
    }.items():
        path = settings / f"{name}.jupyterlab-settings"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(values))
    options = ["--no-browser", "--allow-root", "--ip=127.0.0.1", "--port={port}"]
    options += [f"--IdentityProvider.token={token}", "--LabApp.expose_app_in_browser=True"]
    options += ["--LabApp.extension_manager=readonly"]
    with server(folder, "jupyterlab", *options, python=python) as url:
        yield lambda name: f"{url}/lab/workspaces/{name[:-6]}/tree/{name}?token={token}"


class Lab:
    """One notebook, open in JupyterLab."""

    def __init__(self, page, url, folder):
        self.page, self.url, self.folder = page, url, folder
        self.errors = []
        page.on("pageerror", lambda error: self.errors.append(error))
        page.goto(url)
        self.wait_until_ready()
        if page.evaluate("!jupyterapp.shell.leftCollapsed"):
            self.command("application:toggle-left-area")

    def wait_until_ready(self):
        self.page.wait_for_function(
            """() => {
              const panel = window.jupyterapp?.shell.currentWidget;
              return panel?.context?.isReady && !document.getElementById('jupyterlab-splash')
                && panel.sessionContext.session?.kernel?.status === 'idle';
            }""",
            timeout=90_000,
        )

    def command(self, name, **arguments):
        self.page.evaluate(
            "async ([name, args]) => { await jupyterapp.commands.execute(name, args) }",
            [name, arguments],
        )

    def run_cell(self, source, index=0, wait=True):
        self.page.evaluate(
            """async ([source, index, wait]) => {
              const notebook = jupyterapp.shell.currentWidget.content;
              notebook.activeCellIndex = index;
              notebook.activeCell.model.sharedModel.setSource(source);
              const running = jupyterapp.commands.execute('notebook:run-cell');
              if (wait) await running;
            }""",
            [source, index, wait],
        )
        outputs = self.outputs(index) if wait else []
        errors = [output for output in outputs if output["output_type"] == "error"]
        assert not errors, "\n".join(errors[0]["traceback"])

    def outputs(self, index=0):
        return self.page.evaluate(
            "i => jupyterapp.shell.currentWidget.content.widgets[i].model.outputs.toJSON()", index
        )

    def _execute(self, code, expressions):
        reply = self.page.evaluate(
            """async ([code, user_expressions]) => {
              const kernel = jupyterapp.shell.currentWidget.sessionContext.session.kernel;
              return (await kernel.requestExecute({code, user_expressions}).done).content;
            }""",
            [code, expressions],
        )
        assert reply["status"] == "ok", "\n".join(reply.get("traceback", []))
        return reply["user_expressions"]

    def run(self, code):
        """Run statements in the notebook's kernel, outside any cell."""
        self._execute(code, {})

    def value(self, expression):
        """An expression's value in the kernel, by way of JSON; other objects come as text."""
        packed = f"__import__('json').dumps(({expression}), default=str).encode().hex()"
        result = self._execute("", {"value": packed})["value"]
        assert result["status"] == "ok", "\n".join(result["traceback"])
        return json.loads(bytes.fromhex(result["data"]["text/plain"].strip("'")))

    def wait_for(self, expression, expected=True, seconds=30):
        deadline = time.monotonic() + seconds
        while (value := self.value(expression)) != expected and time.monotonic() < deadline:
            self.page.wait_for_timeout(30)
        assert value == expected, f"{expression} is {value!r}"

    def theme(self, name):
        self.command("apputils:change-theme", theme=f"JupyterLab {name}")
        self.page.wait_for_selector(
            f'body[data-jp-theme-name="JupyterLab {name}"]', state="attached"
        )
        self.page.wait_for_selector("#jupyterlab-splash", state="detached")
