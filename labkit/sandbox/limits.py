"""What one run may use."""

MB = 1024 * 1024

MEMORY = 1024 * MB  # address space of a program; threads reserve far more of it than they touch
BROWSER_MEMORY = 512 * MB  # objects are half the size there, and a tablet ends a tab that takes much more
OUTPUT = 2 * MB  # each of stdout and stderr
RETURNED = 64 * MB  # all the values that one batch of calls returns
SOURCE = 4 * MB
STDIN = 4 * MB  # characters
DISK = 32 * MB  # a program's files, each and together
FILES = 1000
OPEN_FILES = 128

NOTEBOOK_MEMORY = 2048 * MB

COMMAND_DISK = 1024 * MB
COMMAND_FILES = 20_000
COMMAND_PROCESSES = 64
