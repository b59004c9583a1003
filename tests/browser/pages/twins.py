"""Calls the parts of a page that Python has too, in the bundle that ships."""

import json
from contextlib import contextmanager

from eigen_widget.render.pages.shell import board_script

from ..hosts import new_page


@contextmanager
def twins(browser):
    """Gives `call(body, cases)`: the body runs for each `given`, and sees the bundle's `twins`."""
    page = new_page(browser)
    page.goto("data:text/html,")
    page.set_content(board_script())

    def call(body, cases):
        # As JSON in ASCII, so that half of a surrogate pair survives both ways.
        script = f"""async (cases) => {{
          const {{ twins }} = await eigenPages;
          const answers = [];
          for (const given of JSON.parse(cases)) answers.push(await (async () => {{ {body} }})());
          return JSON.stringify(answers);
        }}"""
        return json.loads(page.evaluate(script, json.dumps(cases)))

    call.page = page
    yield call
    page.context.close()
