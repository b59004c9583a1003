"""The compiled part of the engine. Python calls it through `entry.py`."""
