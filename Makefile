# Needs only Python 3.11 or later. Where uv is missing, it is installed into .tools/.
PYTHON ?= python3
UV := $(shell uv --version >/dev/null 2>&1 && echo uv || echo .tools/bin/uv)
TOOLS := $(filter .tools/%,$(UV))

.PHONY: demo test lint docs bench chaos

demo: $(TOOLS)
	$(UV) run --no-dev taskloom demo $(ARGS)

test: $(TOOLS)
	$(UV) run pytest -n auto --maxprocesses 4 --dist loadfile $(ARGS)

lint: $(TOOLS)
	$(UV) run ruff check .
	$(UV) run ruff format --check .
	$(UV) run mypy
	$(UV) run lint-imports

docs: $(TOOLS)
	$(UV) run --group docs mkdocs build --strict

bench: $(TOOLS)
	$(UV) run --group bench python -m benchmarks $(ARGS)

chaos: $(TOOLS)
	$(UV) run python -m tests.chaos $(ARGS)

.tools/bin/uv:
	$(PYTHON) -m venv .tools
	.tools/bin/python -m pip install --quiet uv
