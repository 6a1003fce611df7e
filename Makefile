PYTHON ?= $(shell command -v python3.11 || command -v python3.12 || command -v python3.13 || command -v python3)
BIN := .venv/bin
PIP := -m pip --quiet --disable-pip-version-check
# A file's tests stay together, to share its builds. A third worker keeps two cores busy while
# another waits for a shared build.
WORKERS ?= 3
PYTEST := $(BIN)/pytest -n $(WORKERS) --dist loadfile --no-loadscope-reorder

.PHONY: sample real open test test-fast test-release lint bench docs requirements

sample: .venv/.runtime
	$(BIN)/dbt build

real: .venv/.runtime
	$(BIN)/polarization fetch $(if $(MIRROR),--mirror "$(MIRROR)")
	$(BIN)/polarization build

open: .venv/.runtime
	$(BIN)/polarization fetch $(if $(MIRROR),--mirror "$(MIRROR)")
	$(BIN)/polarization build --open

test: .venv/.dev
	$(PYTEST)

test-fast: .venv/.dev
	$(PYTEST) tests/python/unit

test-release: .venv/.dev
	$(PYTEST) -m release tests/python/release

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/sqlfluff lint models tests/singular

# bench and docs read a real build: run `make real` first. docs also needs `make open`, and bench
# needs R with pscl.
bench: .venv/.runtime .venv-bench/.done
	$(BIN)/python benchmarks/trainer.py
	$(BIN)/python benchmarks/reading.py
	$(BIN)/python benchmarks/adding.py
	$(BIN)/python benchmarks/ablation.py
	$(BIN)/python benchmarks/ideal_points.py
	$(BIN)/python benchmarks/term_ranks.py
	$(BIN)/python benchmarks/chamber_inputs.py
	.venv-bench/bin/python benchmarks/forecasters.py
	$(BIN)/python benchmarks/build.py

docs: .venv/.runtime
	$(BIN)/python docs/generate.py

# Pin again after a change to pyproject.toml.
COMPILE := $(BIN)/uv pip compile pyproject.toml --universal --python-version 3.11 --no-header --no-annotate --quiet
requirements: .venv/.dev
	$(COMPILE) --output-file requirements.txt
	(echo "-r requirements.txt"; $(COMPILE) --extra dev --constraints requirements.txt | grep -vxFf requirements.txt) > requirements-dev.txt

define make_venv
	@$(if $(wildcard $(BIN)/python),$(BIN)/python,$(or $(PYTHON),python3)) python/check_platform.py
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
endef

.venv/.runtime: requirements.txt pyproject.toml
	$(make_venv)
	$(BIN)/python $(PIP) install --no-deps -r requirements.txt
	$(BIN)/python $(PIP) install --no-deps -e .
	touch $@

# The install tests draw on uv's cache, so that they need no network.
.venv/.dev: requirements.txt requirements-dev.txt pyproject.toml
	$(make_venv)
	$(BIN)/python $(PIP) install $$(grep ^uv== requirements-dev.txt)
	$(BIN)/uv pip install --quiet --python .venv --cache-dir .venv/.uv --reinstall -r requirements-dev.txt -e .
	touch $@ .venv/.runtime

# StatsForecast holds SciPy back, so it has an environment of its own.
.venv-bench/.done: benchmarks/requirements.txt
	$(PYTHON) -m venv .venv-bench
	.venv-bench/bin/python $(PIP) install -r $<
	touch $@
