PYTHON ?= python3
BIN := .venv/bin
NATIVE := $(shell find native -type f)
CXX_SOURCES := $(filter %.cpp %.hpp %.cu,$(NATIVE))

.PHONY: test-arm test-cross demo install test lint format messages sanitize test-packages test-lowest test-pythons lean

demo: install
	$(BIN)/qipan queens count 16
	$(BIN)/qipan inarow solve 6x7
	$(BIN)/qipan g3 solve examples/figure7.toml
	$(BIN)/qipan xiangqi solve examples/classic.fen --checks-only --shortest
	@echo
	@echo "To open the workbench in your browser: $(BIN)/qipan serve"

# An editable install compiles no bytecode, and start-up is slow where Python may not cache it.
install: .venv/installed
	$(BIN)/python -m compileall -q src

test: .venv/extra-test install
	$(BIN)/pytest -q -n auto

lint: .venv/extra-lint install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/clang-format --dry-run --Werror $(CXX_SOURCES)

# The kernels' tests under GCC's sanitizers, on Linux. Python itself is not instrumented, so the
# runtime is preloaded. ThreadSanitizer cannot start under some kernels' address randomisation.
SANITIZED_TESTS ?= tests/queens tests/inarow tests/xiangqi
sanitize: sanitize-asan sanitize-tsan
sanitize-asan: SANITIZERS := address,undefined
sanitize-tsan: SANITIZERS := thread
sanitize-%:
	$(PYTHON) -m venv build/$*/venv
	build/$*/venv/bin/pip install --quiet -C build-dir=build/$*/cmake -C install.strip=false \
		-C cmake.build-type=RelWithDebInfo -C cmake.define.QIPAN_SANITIZE=$(SANITIZERS) ".[test]"
	ASAN_OPTIONS=detect_leaks=0:allocator_may_return_null=1 \
	TSAN_OPTIONS=halt_on_error=1:suppressions=tests/thread_sanitizer.supp \
		setarch -R env LD_PRELOAD="$$($(CXX) -print-file-name=lib$*.so) $$($(CXX) -print-file-name=libstdc++.so)" \
		build/$*/venv/bin/python -m pytest -q --capture=sys -m "not browser and not lean and not child_process" $(SANITIZED_TESTS)

test-packages:
	PYTHON=$(PYTHON) bash tools/try_packages.sh

# The Arm build's counts, under an emulator. It needs Debian's g++-aarch64-linux-gnu and qemu-user.
COUNTER := native/queens/count
ARM_SOURCES := tests/queens/count_on_each_path.cpp $(COUNTER)/paths/neon.cpp $(COUNTER)/paths/portable.cpp \
	$(filter-out %/binding.cpp,$(wildcard $(addprefix $(COUNTER)/,*.cpp arms/*.cpp colours/*.cpp)))
test-arm:
	mkdir -p build/arm
	aarch64-linux-gnu-g++ -std=c++20 -O2 -Wall -Wextra -static -Inative -DQIPAN_VEC128_PATH \
		$(ARM_SOURCES) -o build/arm/count
	qemu-aarch64 build/arm/count

test-cross:
	$(PYTHON) -m venv build/cross
	build/cross/bin/pip install --quiet ziglang
	build/cross/bin/python tools/cross_compile.py

# Builds and tests with the lowest versions that pyproject.toml declares.
LOWEST := build/lowest/venv/bin
test-lowest:
	$(PYTHON) -m venv --clear build/lowest/venv
	$(PYTHON) tools/lowest_versions.py > build/lowest/constraints.txt
	$(LOWEST)/pip install --quiet -c build/lowest/constraints.txt scikit-build-core nanobind cmake ninja
	PATH="$(CURDIR)/$(LOWEST):$$PATH" $(LOWEST)/pip install --quiet -c build/lowest/constraints.txt \
		--no-build-isolation -C build-dir=build/lowest/cmake ".[test]"
	$(LOWEST)/pytest -q -n auto

# Counts on a Dask worker that runs another version of Python than its client and scheduler.
OTHER_PYTHON ?= python3.13
test-pythons: .venv/extra-test install
	$(OTHER_PYTHON) -m venv build/other/venv
	build/other/venv/bin/pip install --quiet -C build-dir=build/other/cmake ".[cluster]"
	QIPAN_OTHER_PYTHON=$(CURDIR)/build/other/venv/bin/python $(BIN)/pytest -q tests/jobs -k another_python

# Checks the Lean proofs, and that their definitions agree with Python's. Lean takes 3.7 GB.
CONDA ?= micromamba
LEAN_HOME ?= $(CURDIR)/build/lean
lean: $(LEAN_HOME)/bin/lake .venv/extra-test install
	cd lean && PATH="$(LEAN_HOME)/bin:$$PATH" lake build
	PATH="$(LEAN_HOME)/bin:$$PATH" $(BIN)/pytest -q -m lean tests/g3

$(LEAN_HOME)/bin/lake:
	$(CONDA) create --yes --quiet --prefix $(LEAN_HOME) --channel conda-forge lean4=4.33

include browser.mk

format: .venv/extra-lint
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .
	$(BIN)/clang-format -i $(CXX_SOURCES)

# Brings the catalogues up to date with the source, and compiles them.
messages: .venv/extra-test
	$(BIN)/python tools/messages.py $(PACKAGES)

# A kept build folder and no build isolation make a rebuild incremental.
EDITABLE := $(BIN)/pip install --quiet --disable-pip-version-check --no-build-isolation -C build-dir=build/editable -e

.venv/build-tools:
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --upgrade pip scikit-build-core nanobind cmake ninja
	touch $@

.venv/installed: .venv/build-tools pyproject.toml CMakeLists.txt $(NATIVE)
	PATH="$(CURDIR)/$(BIN):$$PATH" $(EDITABLE) .
	touch $@

.venv/extra-%: .venv/build-tools pyproject.toml
	PATH="$(CURDIR)/$(BIN):$$PATH" $(EDITABLE) ".[$*]"
	touch $@
