"""The files that a front end can ask for."""

import re

from ..rules import Side
from .events import Exported
from .policy import Policy
from .state import sendable


def exported(kind: str, client: str, policy: Policy) -> Exported:
    table = policy.context.table
    tags, study = table.game.tags, table.study
    title = tags.get("Title") or "-".join(filter(None, map(tags.get, Side)))
    title = title if study is None else study.title or "study"
    name = re.sub(r"[^\w-]+", "_", title)[:60] or "eigenstate"
    if kind == "study":
        text = (table.game if study is None else study).dumps()
        return Exported(client, f"{name}.eigen", text)
    ending = "-play" if kind == "page" and study is None else ""
    return Exported(client, f"{name}{ending}.html", sendable(policy.page(kind).html()))
