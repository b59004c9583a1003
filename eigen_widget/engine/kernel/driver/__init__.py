"""Everything between a host's question and the search: deepening, lines, proofs and levels.

Python and the browser both fill in a job, as `job_layout.py` describes, and call `entry.py`.
"""
