"""A second, small program for people who build their own players. Pages do not carry it."""
