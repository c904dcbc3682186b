# Each target sets up what it needs. PYTHON must be 3.11 or later.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: run test lint bench bundle try-bundle system

run: system $(VENV)/with-app $(VENV)/compiled
	$(BIN)/python app.py

test: system $(VENV)/with-test
	sh scripts/system-packages.sh test
	$(BIN)/python scripts/compile_kernels.py
	$(BIN)/pytest -q -n 2 --dist worksteal

lint: $(VENV)/with-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: system $(VENV)/with-bench
	sh scripts/system-packages.sh test
	$(BIN)/python -m benchmarks

bundle: system $(VENV)/with-bundle
	$(BIN)/pyinstaller --noconfirm resources/boostviz.spec

try-bundle:
	$(BIN)/python scripts/try_bundle.py

system:
	@sh scripts/system-packages.sh

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/with-%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -q -e ".$(if $(filter app,$*),,[$*])"
	touch $@

# So that the first window does not wait for the compiler.
$(VENV)/compiled: $(VENV)/with-app $(shell find boostviz/_jit boostviz/engine -name '*.py') boostviz/explain/raster.py
	@echo "Compiling the engine, once."
	$(BIN)/python scripts/compile_kernels.py
	touch $@
