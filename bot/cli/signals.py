"""Turns Ctrl+C and SIGTERM into a clean stop."""

import asyncio
import signal


def stop_on_signals() -> asyncio.Event:
    """Returns an event that is set when the process is asked to stop."""
    stop = asyncio.Event()
    loop = asyncio.get_running_loop()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    return stop
