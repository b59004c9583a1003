"""Rewrites other forms of a game as a record: sheets, listings, mails and loose spellings.

It goes from text to text, with a line for each line, so that an error keeps its line. What it
does not understand it leaves as typed, for the reader to refuse.
"""

from .importer import Importer, imported_cuts

__all__ = ["Importer", "imported_cuts"]
