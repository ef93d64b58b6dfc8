"""Turns Ctrl+C, SIGTERM and a closed terminal into a clean stop."""

import asyncio
import signal
import threading


def stop_on_signals() -> asyncio.Event:
    """Returns an event that is set when the process is asked to stop."""
    stop = asyncio.Event()
    loop = asyncio.get_running_loop()
    for number in (signal.SIGINT, *_other_stop_signals()):
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    return stop


def interrupt_on_signals() -> None:
    """Makes every request to stop act as Ctrl+C does, so that a command cleans up after itself."""

    def interrupt(*_: object) -> None:
        handler = signal.getsignal(signal.SIGINT)  # asyncio's, while it runs, which cancels the work in good order
        (handler if callable(handler) else signal.default_int_handler)(signal.SIGINT, None)

    if threading.current_thread() is threading.main_thread():
        for number in _other_stop_signals():
            signal.signal(number, interrupt)


def _other_stop_signals() -> list[signal.Signals]:
    known = [number for number in signal.Signals if number.name in ("SIGTERM", "SIGHUP", "SIGBREAK")]
    return [number for number in known if signal.getsignal(number) is not signal.SIG_IGN]  # as under nohup
