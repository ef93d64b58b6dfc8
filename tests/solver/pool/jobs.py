"""Work for solver processes. Each job takes the pool's `seconds` last."""

import os
import sys
import time
from pathlib import Path


def process_id(seconds):
    return os.getpid()


def echo(value, seconds):
    print("noise")
    return value, seconds


def held(folder, name, seconds):
    """Notes its process in the file `name`, and keeps its worker busy until the file `name.go` or `go` appears."""
    Path(folder, f"{name}.new").write_text(str(os.getpid()))
    Path(folder, f"{name}.new").replace(Path(folder, name))
    while not (Path(folder, f"{name}.go").exists() or Path(folder, "go").exists()):
        time.sleep(0.005)
    return name


def moment(seconds):
    return time.monotonic()


def spin(seconds):
    while True:
        pass


def crash(seconds):
    os._exit(3)


def hoard(size, seconds):
    return len(bytearray(size))


def fail(seconds):
    raise ValueError("no good")


def packages_loaded(seconds):
    import bot.solver.finish.lead
    import bot.solver.hints  # noqa: F401

    return {name.partition(".")[0] for name in sys.modules} - sys.stdlib_module_names


def drawing_of(size, seconds):
    """Stands in for a drawing of that many bytes, and says where it was made."""
    return str(os.getpid()).encode().rjust(size)
