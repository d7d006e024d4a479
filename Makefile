PYTHON ?= python3
BIN := .venv/bin
# The tests start thousands of processes, and each would compile our modules again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: lab test install check bench site test-slow test-wine

lab: install
	$(BIN)/labkit start

test: install .venv/.dev
	$(BIN)/python -m pytest -n logical --maxprocesses 4 --dist loadfile

install: .venv/.installed

check: .venv/.dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/.dev
	@for topic in sandbox unconfined lab1 labs grading grading_calls problems claims agreement attack attack_speed attack_drafts repos new_lab training browser; do \
		echo "== $$topic"; $(BIN)/python benchmarks/$$topic.py || exit 1; \
	done

site: .venv/.dev
	$(BIN)/python -m grading.site

# Every lab again: in a browser, from a wheel and a git URL, unconfined, and under nbgrader's own executor.
test-slow: .venv/.dev
	$(BIN)/python -m pytest -n 2 --dist loadfile -m slow

# Every solved lab on Windows' own Python, under Wine. It installs Wine if it must, and needs micromamba.
test-wine: .venv/.dev
	$(BIN)/python -m tests.wine

.venv/.installed: pyproject.toml
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("labkit needs Python 3.11 or later. Name one: make lab PYTHON=python3.12")'
	@echo "Installing into .venv. The first time, this takes a minute or two."
	@# `uv run` may have made it already, without pip and with another Python.
	if [ -x $(BIN)/python ]; then $(BIN)/python -m ensurepip > /dev/null; else $(PYTHON) -m venv .venv; fi
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -e '.[live,grading]'
	@touch $@

.venv/.dev: .venv/.installed
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -e '.[dev]'
	@touch $@
