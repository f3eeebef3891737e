# `make lint`. Each check leaves a stamp, so that only what has changed is checked again.

ALL_PACKAGES += clang-22 clang-format-22 clang-tidy-22 groff-base mandoc mypy shellcheck

LINT := build/lint
RUFF := build/ruff/bin/ruff
CODE := $(wildcard *.[ch]) $(shell find docs internal port tests tools -name '*.[ch]' -o -name '*.cpp')
UNITS := $(filter %.c %.cpp,$(CODE))

# The compilers' warnings depend on the language level, the optimiser and the backend.
STRICT_gcc-c89 := gcc -std=c89 -O3 -DDBGMALLOC_NO_OPTIMIZE
STRICT_gcc-sbrk := gcc -std=c23 -O0 -DDBGMALLOC_SBRK
STRICT_gcc-bare := gcc -std=c89 -Os -DDBGMALLOC_BARE
STRICT_clang-c89 := clang-22 -std=c89 -O0
STRICT_clang-sbrk := clang-22 -std=c23 -O0 -DDBGMALLOC_SBRK
STRICT := gcc-c89 gcc-sbrk gcc-bare clang-c89 clang-sbrk

.PHONY: lint lint-format lint-layers lint-manual lint-scripts lint-tidy lint-warnings
lint: lint-format lint-layers lint-manual lint-scripts lint-tidy lint-warnings ## check format, layers, static analysis, warnings, scripts and the manual
	@echo '$(words $^) passed, 0 failed'

lint-format:
	@clang-format-22 --dry-run --Werror $(CODE)

lint-layers:
	@python3 tests/lint/check_layers.py

# The scripts that legacy_scripts.txt lists predate these checks.
find_scripts = $(filter-out $(file <tests/lint/legacy_scripts.txt),$(sort \
    $(shell find tests tools -name '*.$1'; grep -rlE '^\#!.*$2$$' tests tools)))

$(RUFF):
	micromamba create --yes --quiet --prefix $(CURDIR)/build/ruff --channel conda-forge ruff

lint-scripts: $(RUFF)
	shellcheck --shell=bash --external-sources $(call find_scripts,sh,sh)
	$(RUFF) check --quiet --no-cache --line-length=100 --select=ANN,B,E,F,I,UP,W $(call find_scripts,py,python3)
	mypy --strict --cache-dir=$(LINT)/mypy $(call find_scripts,py,python3)

# Most systems' man uses groff, which lays tables out wider than mandoc does.
lint-manual:
	mandoc -Tlint man/dbgmalloc.3
	! groff -mdoc -Tascii -P-cbou man/dbgmalloc.3 2>&1 | grep -E '^troff|.{81}'

lint-tidy: $(UNITS:%=$(LINT)/%.tidy)
lint-warnings: $(STRICT:%=$(LINT)/%.o)
	g++ -Wall -Wextra -Werror -fsyntax-only port/new_delete.cpp

# Fault programs misuse memory on purpose, so they get fewer checks.
$(FAULT_PROGRAMS:%=$(LINT)/%.tidy) $(LINT)/tests/cxx/support/library_calls.cpp.tidy: \
    TIDY_FLAGS := --config-file=tests/harness/fault_programs.clang-tidy

# This file needs the flags that its test gives it.
$(LINT)/tests/redirect/binding_only.c.tidy: TIDY_FLAGS := --extra-arg=-DDBGMALLOC_NO_SITES \
    --extra-arg=-fno-builtin

# A benchmark for an emulated target is parsed with that target's flags.
$(LINT)/tests/bench/amiga.c.tidy: TIDY_FLAGS := -p tests/targets/amiga
$(LINT)/tests/bench/baremetal.c.tidy $(LINT)/tests/bench/baremetal_json.c.tidy: TIDY_FLAGS := -p tests/targets/baremetal \
    --config-file=tests/targets/baremetal/.clang-tidy

# Each file is parsed alone, with the nearest compile_flags.txt.
$(LINT)/%.tidy: % $(filter %.h,$(CODE)) .clang-tidy
	@mkdir -p $(@D)
	@clang-tidy-22 --quiet $(TIDY_FLAGS) $< $(if $(filter %.cpp,$<),-- -std=c++23 -I.) \
	    $(if $(filter %/c23.c,$<),--extra-arg=-std=gnu23) >$@ 2>&1 || { cat $@; exit 1; }

$(LINT)/%.o: $(LIBRARY_FILES)
	@mkdir -p $(@D)
	$(STRICT_$*) $(WARNINGS) -Werror -c -o $@ dbgmalloc.c
