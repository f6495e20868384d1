"""The usual runner: each worker is a process, which can be measured and killed alone.

The host is the process that asks for workers, such as a notebook's kernel. These run in it:

    runner.py      Keeps a launcher for each service, and makes workers
    launching.py   What the two kinds of launcher share
    forking.py     The launcher for Linux, which asks a template process to fork
    spawning.py    The launcher for other systems, which starts a spare process early
    worker.py      Sends calls to one process, and receives its replies
    meter.py       Measures the CPU time, sleep and memory of a worker's processes
    relatives.py   Finds the processes that a worker has started
    watchdog.py    Decides whether a call has broken a limit

These run in the other processes:

    template.py    Imports a service once, and then forks a copy of itself for each worker
    inside.py      Makes the service's object, and answers calls
    reaper.py      Ends all the others if the host is killed

`messages.py` lists what a host and a worker say to each other. `board.py` is the memory that
they share, where the worker notes its steps.
"""
