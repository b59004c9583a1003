"""Benchmarks: each prints its figures as ratios to a peer measured in the same run."""
