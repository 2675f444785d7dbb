# Needs only Python 3.11 or later. Where uv is missing, it is installed into .tools/.
PYTHON ?= python3
UV := $(shell uv --version >/dev/null 2>&1 && echo uv || echo .tools/bin/uv)
TOOLS := $(filter .tools/%,$(UV))

.PHONY: demo test test-fast test-lowest test-frameworks test-newest lint docs bench chaos

demo: $(TOOLS)
	$(UV) run --no-dev taskloom demo $(ARGS)

test: $(TOOLS)
	$(UV) run pytest -n auto --maxprocesses 4 --dist loadfile $(ARGS)

test-fast: $(TOOLS)
	$(UV) run pytest -q -n 3 -m "not slow" -p no:schemathesis -p no:hypothesispytest $(ARGS) \
		tests/planner tests/task_service/lifecycle

# Each makes a new environment under .tools/. docs/reference/versions.md describes them.
MAIN_JOB := tests/versions/test_main_job.py tests/versions/test_private_api.py

test-lowest: $(TOOLS)
	$(UV) venv --quiet --clear --python 3.11 .tools/lowest
	$(UV) pip install --quiet --python .tools/lowest --no-compile-bytecode --group versions \
		--resolution lowest-direct --editable '.[mcp,otel,s3,testing,vector]'
	.tools/lowest/bin/python -m tests.versions.declared
	.tools/lowest/bin/pytest $(or $(ARGS),$(MAIN_JOB) tests/workers/test_extras.py tests/deploy/test_redis.py \
		tests/workers/mounting/test_consumer.py)

test-frameworks: $(TOOLS)
	$(UV) venv --quiet --clear --python 3.11 .tools/frameworks
	$(UV) pip install --quiet --python .tools/frameworks --no-compile-bytecode --group versions \
		--group frameworks --editable '.[mcp,testing]' \
		$$($(UV) run python -m tests.versions.declared frameworks)
	.tools/frameworks/bin/pytest $(or $(ARGS),-m "not slow" tests/planner/adoption)

# Where a package has no wheel for a new Python yet, -O0 cuts minutes off its build.
test-newest: $(TOOLS)
	$(UV) venv --quiet --clear --python "$$(.ci/newest-python $(UV))" .tools/newest
	CFLAGS='-O0 -g0' $(UV) pip install --quiet --python .tools/newest --no-compile-bytecode \
		--group versions --editable '.[mcp,otel,testing]'
	.tools/newest/bin/pytest $(or $(ARGS),$(MAIN_JOB) tests/planner/workflows/test_asyncio.py)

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
