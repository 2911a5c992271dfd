# Both commands do all the set-up that they need, in .venv. They take a Python of version 3.11 or later.
PYTHON ?= python3
ARGS ?=

.PHONY: run test clean

# Findings are what this is for, so exit status 1 is no failure here.
run: .venv/installed
	.venv/bin/iseldiff run $(ARGS) || test $$? -eq 1

test: .venv/installed
	.venv/bin/tox $(ARGS)

.venv/installed: pyproject.toml
	@test -d src/iseldiff/fuzz || { echo "This checkout lost its symbolic links: clone with -c core.symlinks=true"; exit 2; }
	test -x .venv/bin/uv || { $(PYTHON) -m venv .venv && .venv/bin/python -m pip install --quiet uv; }
	.venv/bin/uv pip install --quiet --python .venv --editable . tox tox-uv
	touch $@

clean:
	rm -rf .venv .tox .mypy_cache .ruff_cache .import_linter_cache build src/*.egg-info
