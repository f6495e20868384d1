"""Starting the kernels of the notebook tests quickly, on Linux.

Nearly fifty kernels would each load the same libraries. So this file also runs as a template
process, which loads them once and forks a copy for each notebook. The template loads nothing of
the course and runs no cell, so each notebook still starts afresh.

tools/build.py and the other steps of .ci/run start their kernels in the usual way.
"""

import gc
import importlib
import json
import os
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress
from queue import Empty
from time import monotonic
from unittest.mock import patch

import psutil

LIBRARIES = [
    "ipykernel.kernelapp",
    "ipykernel.debugger",
    "anywidget",
    "matplotlib.figure",
    "matplotlib.backends.backend_svg",
    "networkx",
    "pygraphviz",
    "numba",
]


class Kernel(psutil.Process):
    """A forked kernel, with what jupyter_client needs of a `subprocess.Popen`."""

    stdin = stdout = stderr = None

    def poll(self):
        return None if self.is_running() else 0


def wait_for_ready(client, timeout):
    """Wait until the kernel is heard. The usual method then waits for a silence as well."""
    deadline = monotonic() + timeout
    while monotonic() < deadline:
        client.kernel_info()
        with suppress(Empty):
            client.get_iopub_msg(timeout=0.2)
            return
    raise RuntimeError(f"The kernel did not answer in {timeout} seconds.")


class Template:
    """pytest's side of the template process, which starts when it is first needed."""

    def __init__(self):
        self.process = None

    @contextmanager
    def in_use(self):
        """Have jupyter_client get its kernels from this template for a while."""
        with (
            patch(
                "jupyter_client.provisioning.local_provisioner.launch_kernel", self.launch_kernel
            ),
            patch("jupyter_client.BlockingKernelClient.wait_for_ready", wait_for_ready),
        ):
            yield

    def launch_kernel(self, command, *, cwd, env, **_):
        """Do what jupyter_client's function of this name does."""
        if self.process is None:
            self.process = subprocess.Popen(
                [sys.executable, "-P", __file__], stdin=subprocess.PIPE, stdout=subprocess.PIPE
            )
        arguments = command[command.index("ipykernel_launcher") + 1 :]
        request = {"arguments": arguments, "folder": str(cwd), "environment": dict(env)}
        self.process.stdin.write(json.dumps(request).encode() + b"\n")
        self.process.stdin.flush()
        return Kernel(int(self.process.stdout.readline()))

    def close(self):
        if self.process is not None:
            self.process.communicate()  # It ends when its input is closed.


def load_libraries():
    # A kernel sets this before any cell can import matplotlib.
    os.environ.setdefault("MPLBACKEND", "module://matplotlib_inline.backend_inline")
    gc.set_threshold(50_000)  # See quick_start.py.
    for name in LIBRARIES:
        with suppress(ImportError):  # numba is an extra.
            importlib.import_module(name)
    gc.freeze()


def wait_to_be_forked():
    """Fork for each request. Only the copies return, each with its own request."""
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # The system then clears away ended kernels.
    for line in sys.stdin:
        if os.fork() == 0:
            signal.signal(signal.SIGCHLD, signal.SIG_DFL)
            return json.loads(line)
    sys.exit()


def become_kernel(arguments, folder, environment):
    from ipykernel.kernelapp import launch_new_instance

    # jupyter_client ends a kernel by killing its group. So make the group before giving the id.
    os.setsid()
    print(os.getpid(), flush=True)
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        os.dup2(nowhere, stream.fileno())
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    sys.argv[1:] = [*arguments, f"--IPKernelApp.parent_handle={os.getppid()}"]
    launch_new_instance()


if __name__ == "__main__":
    load_libraries()
    become_kernel(**wait_to_be_forked())
