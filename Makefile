PYTHON ?= python3
BIN := .venv/bin
BENCHMARKS := $(basename $(notdir $(shell grep -l __main__ benchmarks/*.py)))

MAKEFLAGS += --jobs=3
# The tests start Python many times, and only what they import is compiled.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test lint bench chromium programs

# Options go in ARGS, as in: make run ARGS="--port 8001"
run: .venv/.runtime
	$(BIN)/belieflab serve $(ARGS)

test: chromium lint
	$(BIN)/pytest --numprocesses 2 --dist worksteal $(ARGS)

lint: .venv/.dev node_modules/.installed build/typed/belieflab
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	npm run lint

bench: chromium
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[bench]'
	missed=0; for name in $(BENCHMARKS); do $(BIN)/python -m benchmarks.$$name || missed=1; done; exit $$missed

chromium: programs .venv/.dev
	@[ -n "$$BELIEFLAB_CHROMIUM" ] || command -v chromium || command -v chromium-browser || command -v google-chrome \
		|| $(BIN)/playwright install chromium

# As root on Debian, the browser and nginx come from its packages.
programs:
	@if ! (command -v chromium && command -v nginx) && [ "$$(id -u)" = 0 ] && grep -qsx ID=debian /etc/os-release; then \
		apt-get update && DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends chromium nginx; fi

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/.runtime: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	touch $@

.venv/.dev: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --no-compile --editable '.[dev]'
	touch $@ .venv/.runtime

node_modules/.installed: package.json package-lock.json
	npm ci
	touch $@

# mypy must see the source folders under the names that they are installed as.
build/typed/belieflab:
	mkdir -p $@
	ln -s ../../../app ../../../engine $@
