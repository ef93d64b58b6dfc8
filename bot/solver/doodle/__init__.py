"""Doodle Digits: the lowest-scoring clear, and the hints and par that come from it."""
