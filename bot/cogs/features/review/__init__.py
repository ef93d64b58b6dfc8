"""Reviews: where a sheet went wrong and why, its lines step by step, and another try."""
