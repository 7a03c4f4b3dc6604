PYTHON ?= python3
BIN := .venv/bin
EXTRAS := dev,nnef

.PHONY: run test lint gate docs-check bench reports

run: .venv/installed
	$(BIN)/opparity check

test: .venv/installed
	$(BIN)/pytest -q -n 2 --dist loadfile

lint: .venv/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

gate: .venv/installed
	$(BIN)/opparity gate

docs-check: .venv/installed
	$(BIN)/opparity docs --check

bench: .venv/installed
	$(BIN)/python -m benchmarks.speed

reports: .venv/installed
	for target in mindspore nnef aclnn; do $(BIN)/opparity docs --target $$target || exit; done

.venv/installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install -q -c constraints.txt -e '.[$(EXTRAS)]'
	touch $@
