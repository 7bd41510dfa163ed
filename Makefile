# Everything is installed into .venv; the system's Python is left alone.
# CadQuery's libraries have builds for Python 3.11 to 3.14, and on an Intel Mac to 3.13.
SUITS := import platform, sys; \
	intel_mac = (sys.platform, platform.machine()) == ("darwin", "x86_64"); \
	sys.exit(not (3, 11) <= sys.version_info[:2] <= (3, 13 if intel_mac else 14))
PYTHON ?= $(shell for p in python3 python3.14 python3.13 python3.12 python3.11 python; do \
	$$p -c '$(SUITS)' 2>/dev/null && echo $$p && break; done)
BIN := .venv/bin

.PHONY: kit test lint bench
.PRECIOUS: .venv/with-%

kit: .venv/with-kit
	$(BIN)/generate-parts $(FLAGS)

test: .venv/with-test
	$(BIN)/pytest --numprocesses logical --maxprocesses 4 --dist loadfile $(FLAGS)

lint: .venv/with-test .lint/node_modules/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	node .lint/main.js
	node --test .lint/check-scripts.test.js

bench: .venv/with-bench
	$(BIN)/python -m tests.bench.bench_kit
	$(BIN)/python -m tests.bench.bench_games
	$(BIN)/python -m tests.bench.bench_table
	$(BIN)/python -m tests.bench.bench_network
	$(BIN)/python -m tests.bench.bench_packing
	$(BIN)/python -m tests.bench.bench_growth

$(BIN)/pip:
	@$(or $(PYTHON),false) -c '$(SUITS)' || { \
		echo "CadQuery needs Python 3.11 to 3.14, and on an Intel Mac 3.11 to 3.13."; \
		echo "Install one of those, or name it, as in: make PYTHON=/path/to/python3.13"; exit 1; }
	@# Debian's Python comes without ensurepip; a system pip can fill the gap.
	$(PYTHON) -m venv .venv >/dev/null || $(PYTHON) -m pip --python $(BIN)/python install pip \
		|| { echo "Cannot make a virtual environment. Try: sudo apt install python3-venv"; exit 1; }

.lint/node_modules/installed: .lint/package.json
	@command -v npm >/dev/null || { \
		echo "make lint needs Node 18.18 or later, and npm. Try: sudo apt install nodejs npm"; exit 1; }
	cd .lint && npm install
	@touch $@

EXTRAS_test := [test]
EXTRAS_bench := [test,bench]

.venv/with-%: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.$(EXTRAS_$*)'
	@touch $@
