"""The released path of `learning.openspiel_game`: a file, as importing it registers the game."""

import sys
from importlib import import_module

sys.modules[__name__] = import_module("eigen_widget.learning.openspiel_game")
