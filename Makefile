# Each target sets up what it needs. PYTHON must be 3.11 or later.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: run test test-system test-kernels lint bench bundle try-bundle system

run: system $(VENV)/with-app $(VENV)/compiled
	$(BIN)/python app.py

# Every process of the tests would otherwise compile again all that it imports.
unexport PYTHONDONTWRITEBYTECODE

# The tests fill both cores, where numpy's own threads would only spin.
test: test-system test-kernels
	OPENBLAS_NUM_THREADS=1 OMP_NUM_THREADS=1 $(BIN)/pytest -q -n 2 --dist worksteal

test-system:
	sh scripts/system-packages.sh test

test-kernels: $(VENV)/with-checks
	$(BIN)/python scripts/compile_kernels.py

lint: $(VENV)/with-checks
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: test-system $(VENV)/with-bench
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

# These packages are many and large, and uv installs them several times faster than pip.
$(VENV)/with-checks: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -q uv
	$(BIN)/uv pip install -q --python $(BIN)/python -e ".[test,lint]"
	touch $@

# So that the first window does not wait for the compiler.
$(VENV)/compiled: $(VENV)/with-app $(shell find boostviz/_jit boostviz/engine -name '*.py') boostviz/explain/raster.py
	@echo "Compiling the engine, once."
	$(BIN)/python scripts/compile_kernels.py
	touch $@
