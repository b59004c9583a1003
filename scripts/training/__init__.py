"""Reproduces the engine's weights from self-play. Run `python -m scripts.training`."""
