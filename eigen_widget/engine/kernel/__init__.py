"""The engine's source, which `python -m scripts.build_engine` compiles into `../built/`.

The package never runs this Python. At run time it imports only constants and record layouts, from
the modules here that need no Numba.
"""
