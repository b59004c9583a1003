"""All the code that is there only so that what an earlier release stored still opens.

`tests/data/released-*` has files that each release wrote, and `tests/released/` opens them.
"""
