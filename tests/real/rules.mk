# Real programs under dbgmalloc. docs/projects.md describes the variables.

ALL_PACKAGES += autoconf automake clang-22 dpkg-dev libonig-dev libtool ninja-build tcl-dev zlib1g-dev

REAL = zlib examples cjson jansson libyaml tinyxml2-meson $(if $(ACCESS)$(UNINIT),,examples-uninit)
REAL_OPTIONS :=
ACCESS :=
UNINIT :=

test-real: $(MESON) ## build Debian's source packages with dbgmalloc and run their own tests; REAL=all, ACCESS=1, UNINIT=1
	@unset MAKEFLAGS MAKELEVEL; CC='$(CC)' CXX='$(CXX)' CFLAGS='$(CFLAGS)' LDFLAGS='$(LDFLAGS)' \
	    MESON='$(CURDIR)/$(MESON)' OUT='$(OUT)' REAL_OPTIONS='$(REAL_OPTIONS)' \
	    ACCESS='$(ACCESS)' UNINIT='$(UNINIT)' tests/real/run $(REAL)

.PHONY: test-real
