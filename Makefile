PYTHON ?= python$(file < .python-version)
BIN := .venv/bin
INSTALL := pip install --quiet --constraint constraints.txt --editable
OUT ?= runs/standup-$(shell date +%Y%m%d-%H%M%S)
OUT := $(OUT)
SEED ?= 0

.PHONY: run test lint docs bench setup fun libraries

run: setup
	$(BIN)/hrl up standup --out "$(OUT)" --seed $(SEED)
	$(BIN)/hrl eval "$(OUT)" --episodes 1 --animation "$(OUT)/standup.gif"
	$(BIN)/hrl report "$(OUT)" --out "$(OUT)/report.html"

test: lint
	$(BIN)/pytest --numprocesses 3 --dist worksteal

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

docs: setup
	$(BIN)/python -m hrl_control.reference > docs/parameters.md

bench: setup
	$(BIN)/$(INSTALL) '.[bench,fun]'
	$(BIN)/python -m bench $(ONLY)

# PyTorch, for the planners fun and lstm and their tests.
fun: setup
	$(BIN)/$(INSTALL) '.[fun]'

setup: .venv/installed

.venv/installed: setup.py constraints.txt .python-version
	scripts/make_venv.sh $(PYTHON) .venv '.[ros,mujoco,cluster,test,dev]'
	touch $@

# For ROS from apt, which is built for the system's Python. setup.py points the nodes here.
libraries: PYTHON = /usr/bin/python3
libraries:
	scripts/make_venv.sh $(PYTHON) .venv-colcon .
