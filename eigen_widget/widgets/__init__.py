"""The traitlets models and their messages."""
