"""A game being played or studied: typed commands go in, and events come out.

Nothing here knows of traitlets or sockets. A notebook, a room and a test drive the same object.
"""
