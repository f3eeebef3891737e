# The redirection differs by compiler and C library, so its tests are run with each.

REDIRECT_FLAGS := -O0 -g -DDBGMALLOC_NO_OPTIMIZE
REDIRECT_clang := CC=clang-22 CFLAGS='$(REDIRECT_FLAGS)'
REDIRECT_tcc := CC=tcc CFLAGS='$(REDIRECT_FLAGS)'
REDIRECT_musl := CC=musl-gcc CFLAGS='$(REDIRECT_FLAGS)'
REDIRECT_32-bit := CC=gcc-12 CFLAGS='$(REDIRECT_FLAGS) -m32 -idirafter /usr/include/x86_64-linux-gnu'
REDIRECT_RESULTS := $(patsubst %,build/results/redirect-%.result,clang tcc 32-bit $(if $(QUICK),,musl))

ALL_PACKAGES += clang-22 gcc-12-multilib musl-tools tcc

$(REDIRECT_RESULTS): build/results/redirect-%.result: $(FAULT_SUITE) FORCE
	@mkdir -p $(@D); tests/harness/record $@ $(MAKE) test ONLY=tests/redirect/ $(REDIRECT_$*)

test-redirect: $(REDIRECT_RESULTS) ## the redirection's tests with clang, tcc, musl and 32 bits
	@tests/harness/total $^

CROSS_LINK_PACKAGES := gcc-arm-none-eabi gcc-m68k-linux-gnu libnewlib-arm-none-eabi llvm-22 \
    newlib-source xz-utils
ALL_PACKAGES += $(CROSS_LINK_PACKAGES)

# zig has the headers and link stubs of macOS, FreeBSD and NetBSD.
ZIG := build/zig/bin/zig

build/zig/bin/zig:
	micromamba create --yes --quiet --prefix $(CURDIR)/build/zig --channel conda-forge zig

test-cross-links: $(ZIG) ## link for macOS, FreeBSD and NetBSD; look for missing wrappers on every cross target
	@tests/harness/install-packages $(CROSS_LINK_PACKAGES)
	@$(MAKE) $(AMIGA_NEWLIB)/include >/dev/null
	@OUT=build/cross-links SOURCE=$(SOURCE) WARNINGS='$(WARNINGS)' ZIG=$(ZIG) AMIGA_CC=$(AMIGA_CC) \
	    ZIG_GLOBAL_CACHE_DIR=build/zig-cache ZIG_LOCAL_CACHE_DIR=build/zig-cache \
	    bash tests/redirect/cross_links.sh

TEST_PACKAGES += python3

generate: ## rewrite the generated headers from functions.def and calls.def
	tools/generate_redirects.py internal/redirect
	tools/generate_calls.py internal

lint: lint-generated
lint-generated:
	tools/generate_redirects.py --check internal/redirect
	tools/generate_calls.py --check internal

.PHONY: generate lint-generated test-cross-links test-redirect
