# dbgmalloc needs no build: a project compiles dbgmalloc.c itself. This file tests and packages it.
# `make help` lists the targets. CC, CPPFLAGS, CFLAGS and LDFLAGS are honoured.

CFLAGS ?= -O2 -g
LDLIBS := -pthread
PREFIX ?= /usr/local

# The C++ compiler that goes with CC, where one does.
ifeq ($(origin CXX),default)
CXX := $(patsubst cc,c++,$(patsubst gcc%,g++%,$(patsubst clang%,clang++%,$(CC))))
CXX := $(if $(filter $(CXX),$(CC)),false,$(CXX))
endif

# The directory that has dbgmalloc.c and dbgmalloc.h.
SOURCE := .
# An emulator for the programs that CC builds.
RUN :=
# Flags for the library but not for the tests.
LIBRARY_CFLAGS :=
# The form of access mode's checks: inline where that is possible, or calls.
FORM := inline

VERSION := $(shell sed -n 's/^.define DBGMALLOC_VERSION "\(.*\)"/\1/p' dbgmalloc.h)
LIBRARY_FILES := $(wildcard *.[ch]) $(shell find internal port -type f)
WARNINGS := -Wall -Wextra -pedantic -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wcast-qual \
    -Wconversion -Wundef

# Each configuration builds in a directory of its own.
CONFIGURATION := $(shell echo '$(CC) $(CPPFLAGS) $(CFLAGS) $(LIBRARY_CFLAGS) $(LDFLAGS) $(SOURCE) \
    $(FORM)' | cksum | cut -d' ' -f1)
OUT := build/$(notdir $(firstword $(CC)))-$(CONFIGURATION)
LIBRARY := $(OUT)/dbgmalloc.o

AMALGAMATION := build/amalgamation/dbgmalloc.c build/amalgamation/dbgmalloc.h
AMALGAMATE := awk -f tools/amalgamate
LICENCE_COMMENT := echo '/*'; sed 's/^/ * /; s/ *$$//' LICENSE; echo ' */'
PRINT_ACCESS_FLAGS = tools/access-flags $(addprefix --,$(filter-out inline,$(FORM))) $(CC) $(CFLAGS)
PRINT_UNINIT_FLAGS = tools/uninit-flags $(CC) $(CFLAGS)
DISTRIBUTED := $(wildcard *.[ch] *.md *.txt .clang-* .gitignore .ci LICENSE Makefile meson.build \
    docs internal man port tests tools)
TARBALL := build/dbgmalloc-$(VERSION).tar.gz
ROOT := $(DESTDIR)$(PREFIX)
MESON := build/meson/bin/meson

MAKEFLAGS += --no-builtin-rules --no-print-directory
.DELETE_ON_ERROR:
.PHONY: all demo access-flags uninit-flags amalgamation install dist deps deps-all clean help

all: $(LIBRARY) ## compile the library

$(LIBRARY): $(SOURCE)/dbgmalloc.c $(LIBRARY_FILES)
	@mkdir -p $(@D)
	$(CC) $(CPPFLAGS) $(CFLAGS) $(LIBRARY_CFLAGS) -c -o $@ $<

demo: $(LIBRARY) ## build a small faulty program and show its reports
	$(CC) $(CFLAGS) -O0 -g -I$(SOURCE) -o $(OUT)/demo docs/demo.c $(LIBRARY) $(LDFLAGS) $(LDLIBS)
	DBGMALLOC_OPTIONS=on_error=continue,exitcode=0 $(RUN) $(OUT)/demo

access-flags: ## print the flags with which CC checks every load and store; FORM=calls for no inline checks
	@$(PRINT_ACCESS_FLAGS)

uninit-flags: ## print the flags with which CC=clang reports every use of an uninitialised bit
	@$(PRINT_UNINIT_FLAGS)

amalgamation: $(AMALGAMATION) ## write the library as two files, in build/amalgamation

build/amalgamation/dbgmalloc.h: $(LIBRARY_FILES) tools/amalgamate
	@mkdir -p $(@D)
	{ $(LICENCE_COMMENT); $(AMALGAMATE) dbgmalloc.h; } >$@

# Compiled as C++, the file is the optional operators new and delete.
build/amalgamation/dbgmalloc.c: $(LIBRARY_FILES) tools/amalgamate
	@mkdir -p $(@D)
	{ $(LICENCE_COMMENT); echo '#ifndef __cplusplus'; $(AMALGAMATE) dbgmalloc.c && echo '#else' && \
	    $(AMALGAMATE) port/new_delete.cpp && echo '#endif'; } >$@

# Position-independent, so that it can go into a shared library. Without a C++ compiler it lacks
# new and delete.
$(OUT)/libdbgmalloc.a: $(AMALGAMATION)
	@mkdir -p $(@D)/archive
	$(CC) $(CPPFLAGS) $(CFLAGS) -fPIC -c -o $(@D)/archive/dbgmalloc.o $<
	if $(CXX) --version >/dev/null 2>&1; then $(CXX) $(CPPFLAGS) $(CFLAGS) -std=c++2b -fPIC \
	    -x c++ -c -o $(@D)/archive/new_delete.o $<; fi
	$(AR) rcs $@ $(@D)/archive/*.o

# The library reports at exit, so it must outlive a plugin that loaded it.
$(OUT)/libdbgmalloc.so.0: $(OUT)/libdbgmalloc.a
	$(CC) $(CFLAGS) -shared -Wl,-soname,$(@F),-z,nodelete -o $@ $(@D)/archive/dbgmalloc.o $(LDFLAGS) $(LDLIBS)

# libdbgmalloc.so is a linker script, so that -ldbgmalloc also takes new and delete from the archive,
# but only for C++ code.
install: $(OUT)/libdbgmalloc.a $(OUT)/libdbgmalloc.so.0 ## install under DESTDIR and PREFIX
	install -D -m 644 -t '$(ROOT)/include' build/amalgamation/dbgmalloc.h
	install -D -m 644 -t '$(ROOT)/share/dbgmalloc' $(AMALGAMATION) tools/dbgmalloc_elf.py
	install -D -m 644 -t '$(ROOT)/share/dbgmalloc/freertos' port/freertos/*
	install -D -m 644 -t '$(ROOT)/share/dbgmalloc/wrapper' tools/wrapper/*
	install -D -m 644 -t '$(ROOT)/lib' $^
	printf '%s\n' '/* GNU ld script */' 'INPUT(libdbgmalloc.so.0 libdbgmalloc.a)' >'$(ROOT)/lib/libdbgmalloc.so'
	install -D -m 644 -t '$(ROOT)/lib/cmake/dbgmalloc' tools/cmake/*
	install -D -m 644 -t '$(ROOT)/share/man/man3' man/dbgmalloc.3
	for name in $$(grep -o 'dbgmalloc_[a-z_]*(' dbgmalloc.h | tr -d '('); do \
	    ln -sf dbgmalloc.3 '$(ROOT)'/share/man/man3/$$name.3; done
	install -D -m 644 -t '$(ROOT)/share/doc/dbgmalloc/docs' docs/*.md
	install -D tools/access-flags '$(ROOT)/bin/dbgmalloc-access-flags'
	install -D tools/uninit-flags '$(ROOT)/bin/dbgmalloc-uninit-flags'
	install -D tools/oom '$(ROOT)/bin/dbgmalloc-oom'
	install tools/dbgmalloc-cc tools/dbgmalloc-report '$(ROOT)/bin'
	ln -sf dbgmalloc-cc '$(ROOT)/bin/dbgmalloc-c++'
	install -d '$(ROOT)/lib/pkgconfig'
	printf '%s\n' 'prefix=$(PREFIX)' 'source=$${prefix}/share/dbgmalloc/dbgmalloc.c' '' \
	    'Name: dbgmalloc' 'Description: A debug malloc' 'Version: $(VERSION)' \
	    'Cflags: -I$${prefix}/include' \
	    'Libs: -L$${prefix}/lib -Wl,-rpath,$${prefix}/lib -ldbgmalloc $(LDLIBS)' \
	    >'$(ROOT)/lib/pkgconfig/dbgmalloc.pc'
	if flags=$$($(PRINT_ACCESS_FLAGS)); then printf '%s\n' 'Name: dbgmalloc-access' \
	    'Description: dbgmalloc with every load and store checked, for $(notdir $(CC))' \
	    'Version: $(VERSION)' 'Requires: dbgmalloc' "Cflags: $$flags" \
	    >'$(ROOT)/lib/pkgconfig/dbgmalloc-access.pc'; fi
	printf '%s\n' 'Name: dbgmalloc-uninit' \
	    'Description: dbgmalloc with every use of an uninitialised bit checked, for Clang' \
	    'Version: $(VERSION)' 'Requires: dbgmalloc' "Cflags: $$(tools/uninit-flags --any-clang)" \
	    >'$(ROOT)/lib/pkgconfig/dbgmalloc-uninit.pc'

dist: ## write build/dbgmalloc-VERSION.tar.gz
	@mkdir -p build
	tar -czf '$(TARBALL)' --sort=name --owner=0 --group=0 --numeric-owner \
	    --exclude=__pycache__ --transform='s,^,dbgmalloc-$(VERSION)/,S' $(DISTRIBUTED)

deps: ## install the Debian packages that `test` needs, if they are missing
	@tests/harness/install-packages $(sort $(TEST_PACKAGES))

deps-all: ## the same for every target
	@tests/harness/install-packages $(sort $(TEST_PACKAGES) $(ALL_PACKAGES))

$(MESON):
	micromamba create --yes --quiet --prefix $(CURDIR)/build/meson --channel conda-forge meson

clean: ## remove everything that was built
	rm -rf build

help: ## list these targets
	@sed -n 's/^\([a-z-]*\):.*## /\1\t/p' $(filter-out %.d,$(MAKEFILE_LIST)) | sort | expand -t 18

include tests/harness/harness.mk
include $(wildcard tests/*/rules.mk tests/targets/*/rules.mk)
