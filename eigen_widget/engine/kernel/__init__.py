"""The engine's source, which `python -m scripts.build_engine` compiles into `../built/`.

At run time only the constants and layouts here are imported, from modules that need no Numba.
"""
