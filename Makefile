# Every target sets up its own environment in .venv, at the versions in requirements.lock.
PYTHON ?= python3
RULES ?= 6D S17 DAS
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
INSTALL := $(BIN)/python -m pip install --quiet --constraint requirements.lock --editable

.PHONY: run serve test test-slow lint lock

run: .venv/installed
	@$(BIN)/cutcard analyze --rules "$(RULES)"

serve: .venv/installed-web
	@$(BIN)/cutcard serve

test: .venv/installed-dev
	$(BIN)/pytest --numprocesses 2 --dist loadgroup

test-slow: .venv/installed-dev
	$(BIN)/pytest -m slow

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

lock: .venv/pyvenv.cfg
	$(BIN)/python -m pip install --quiet uv
	$(BIN)/uv pip compile pyproject.toml --quiet --all-extras --universal --python-version 3.11 \
		--no-annotate --custom-compile-command "make lock" --output-file requirements.lock

.venv/pyvenv.cfg:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml requirements.lock | .venv/pyvenv.cfg
	@echo "Installing cutcard into .venv ..."
	@$(INSTALL) .
	@touch $@

.venv/installed-web: pyproject.toml requirements.lock | .venv/pyvenv.cfg
	@echo "Installing cutcard and its web app into .venv ..."
	@$(INSTALL) ".[web]"
	@touch $@ .venv/installed

.venv/installed-dev: pyproject.toml requirements.lock | .venv/pyvenv.cfg
	$(INSTALL) ".[dev]"
	@touch $@ .venv/installed .venv/installed-web
