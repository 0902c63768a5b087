# The scripts are linted by Biome. The pages are driven in Chromium, and the workbench in Firefox too.
BIOME := npx --yes @biomejs/biome@2.6.11
AS_ROOT := $(if $(filter 0,$(shell id -u)),,sudo)
APT_INSTALL := $(AS_ROOT) apt-get update -qq && \
	$(AS_ROOT) env DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes --no-install-recommends
FIREFOX_HOME ?= $(CURDIR)/build/firefox

.PHONY: test-browser lint-web format-web npx chromium firefox

test-browser: .venv/extra-test .venv/extra-browser install chromium firefox lint-web
	PATH="$$PATH:$(FIREFOX_HOME)/bin" $(BIN)/pytest -q -m browser tests/draw tests/serve

lint-web: npx
	$(BIOME) check --error-on-warnings

format-web: npx
	$(BIOME) check --write

npx:
	@command -v npx >/dev/null || { $(APT_INSTALL) npm; }

chromium:
	@command -v chromium >/dev/null && command -v chromedriver >/dev/null || \
		{ $(APT_INSTALL) chromium chromium-driver; }

# Debian has no geckodriver, so that comes from conda-forge.
firefox:
	@command -v firefox >/dev/null || { $(APT_INSTALL) firefox-esr; }
	@command -v geckodriver >/dev/null || test -x $(FIREFOX_HOME)/bin/geckodriver || \
		$(CONDA) create --yes --quiet --prefix $(FIREFOX_HOME) --channel conda-forge geckodriver
