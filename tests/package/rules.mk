# `make test-package`

ALL_PACKAGES += clang-22 git libclang-rt-22-dev libsqlite3-dev libssl-dev libxml2-dev ninja-build tcc

PACKAGE_RESULTS := $(patsubst %,$(RESULTS)/tests/package/%.sh.result,packages wrappers recipes build_systems)

# Both scripts run `make install`, which builds in one directory.
$(RESULTS)/tests/package/build_systems.sh.result: $(RESULTS)/tests/package/packages.sh.result

$(PACKAGE_RESULTS): $(RESULTS)/%.result: % $(TEST_TOOLS) $(AMALGAMATION) $(MESON) FORCE
	@$(TEST_ENV) MESON='$(CURDIR)/$(MESON)' tests/harness/record $@ bash $<

.PHONY: test-package
test-package: $(PACKAGE_RESULTS) ## try a clone, the tarball, an installation, the wrappers, CMake and Meson
	@tests/harness/total $^

build/lint/tests/package/support/firmware.c.tidy: TIDY_FLAGS := --extra-arg=-DDBGMALLOC_BARE
