# Everything is installed into .venv; the system's Python is left alone.
NEW_ENOUGH := import sys; sys.exit(sys.version_info < (3, 11))
PYTHON ?= $(shell for p in python3 python3.13 python3.12 python3.11 python; do \
	$$p -c '$(NEW_ENOUGH)' 2>/dev/null && echo $$p && break; done)
BIN := .venv/bin

.PHONY: kit test lint bench
.PRECIOUS: .venv/with-%

kit: .venv/with-kit
	$(BIN)/generate-parts $(FLAGS)

test: .venv/with-test
	$(BIN)/pytest $(FLAGS)

lint: .venv/with-test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/with-bench
	$(BIN)/python -m tests.bench.bench_kit
	$(BIN)/python -m tests.bench.bench_games
	$(BIN)/python -m tests.bench.bench_packing

$(BIN)/pip:
	@test -n "$(PYTHON)" || { echo "Python 3.11 or later is needed."; exit 1; }
	@# Debian's Python comes without ensurepip; a system pip can fill the gap.
	$(PYTHON) -m venv .venv >/dev/null || $(PYTHON) -m pip --python $(BIN)/python install pip \
		|| { echo "Cannot make a virtual environment. Try: sudo apt install python3-venv"; exit 1; }

EXTRAS_test := [test]
EXTRAS_bench := [test,bench]

.venv/with-%: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.$(EXTRAS_$*)'
	@touch $@
