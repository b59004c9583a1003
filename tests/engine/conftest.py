from importlib.util import find_spec

#: These compile Python of their own, and Numba has no wheel for some computers.
NEED_NUMBA = [
    "test_best_lines.py",
    "test_solving.py",
    "test_deep_solving.py",
    "test_full_endings.py",
    "test_training.py",
]
collect_ignore = [] if find_spec("numba") else NEED_NUMBA
