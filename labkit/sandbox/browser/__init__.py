"""Run programs from a notebook in the browser: in a worker, in a WebAssembly Python that cannot call out.

client.py       the kernel's end: a blocking call for each job
supervisor.js   beside the kernel: starts the worker, keeps the time, and ends a worker that overruns
worker.js       starts a Python, and puts its memory back as it was after each program
imports.js      the short list of outside functions that this Python may call
files.js        what it sees as files and streams
worker_main.py  what that Python does before the first program
"""
