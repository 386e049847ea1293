PYTHON ?= python3
BIN := .venv/bin
OUT ?= runs/standup-$(shell date +%Y%m%d-%H%M%S)
OUT := $(OUT)
SEED ?= 0

.PHONY: run test lint docs bench setup

run: setup
	$(BIN)/hrl up standup --out "$(OUT)" --seed $(SEED)
	$(BIN)/hrl eval "$(OUT)" --episodes 1 --animation "$(OUT)/standup.gif"
	$(BIN)/hrl report "$(OUT)" --out "$(OUT)/report.html"

test: lint
	$(BIN)/pip install --quiet --constraint constraints.txt torch  # for the extra 'fun'
	$(BIN)/pytest --numprocesses 2 --dist worksteal

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

docs: setup
	$(BIN)/python -m hrl_control.reference > docs/parameters.md

bench: setup
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[bench,fun]'
	$(BIN)/python -m bench $(ONLY)

setup: .venv/installed

.venv/installed: setup.py constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[ros,cluster,test,dev]'
	touch $@
