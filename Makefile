# Each target sets up what it needs. PYTHON must be 3.11 or later.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: run test lint bench bundle system

run: system $(VENV)/with-app
	$(BIN)/python app.py

test: system $(VENV)/with-test
	sh scripts/system-packages.sh test
	$(BIN)/python app.py fit five-points >/dev/null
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

system:
	@sh scripts/system-packages.sh

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/with-%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -q -e ".$(if $(filter app,$*),,[$*])"
	touch $@
