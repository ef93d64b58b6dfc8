"""Runs searches in worker processes, so that none holds up the event loop."""
