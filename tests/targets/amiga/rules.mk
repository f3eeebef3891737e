# Tests on an emulated Amiga. Set AMIGA_CC to test another compiler, with AMIGA_FEATURES to match.

ALL_PACKAGES += fs-uae gcc-m68k-linux-gnu newlib-source python3 xz-utils libegl1 libegl-mesa0 \
    libgl1 libgl1-mesa-dri

AMIGA_OUT := build/amiga
AMIGA_GCC := tests/targets/amiga/cc
AMIGA_CC := $(AMIGA_GCC)
AMIGA_CFLAGS := -O2
AMIGA_FEATURES := gcc gnu access
AMIGA_MODELS := A500 A1200
AMIGA_RUNNER := $(AMIGA_OUT)/runner

include tests/targets/amiga/libc.mk

$(AMIGA_RUNNER): $(AMIGA_OUT)/runtime/runner.o $(AMIGA_OUT)/runtime/runner_glue.o $(AMIGA_LIBC)
	@$(AMIGA_GCC) -o $@ $^

AMIGA_ENV = AMIGA_MODELS='$(AMIGA_MODELS)' \
    AMIGA_CC='$(AMIGA_CC)' AMIGA_CFLAGS='$(AMIGA_CFLAGS)' SOURCE='$(SOURCE)' \
    FEATURES='amiga hosted $(AMIGA_FEATURES)' SPEC_TOOL=$(SPEC_TOOL) RUNNER=$(AMIGA_RUNNER) \
    ACCESS_FLAGS="$$(tools/access-flags $(AMIGA_GCC))"

test-amiga: override AMIGA_CFLAGS += $(ASSERTION_FLAGS)
test-amiga: $(AMIGA_RUNNER) $(SPEC_TOOL) ## run the fault programs on an emulated A500 and A1200
	@$(AMIGA_ENV) python3 -B tests/targets/amiga/run.py test \
	    $(call chosen,$(filter %.c,$(FAULT_PROGRAMS)) $(wildcard tests/targets/amiga/faults/*.c))

bench-amiga: $(AMIGA_RUNNER) ## count the cycles of malloc and free on an emulated 68000
	@$(AMIGA_ENV) python3 -B tests/targets/amiga/run.py bench

.PHONY: test-amiga bench-amiga
