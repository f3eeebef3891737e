# The tests again on the newest C libraries, which come from Debian sid.

ALL_PACKAGES += debian-archive-keyring

SID_LIBCS := glibc musl
SID_PACKAGES_glibc := libc6 libc6-dev linux-libc-dev check libsubunit-dev libsubunit0
SID_PACKAGES_musl := musl musl-dev
# The system's gdb cannot load sid's libthread_db, so it does not know that signal 33 is libc's.
SID_VARIABLES_glibc := CXX=$(CURDIR)/build/sid/glibc-g++ GDB_COMMAND='handle SIG33 nostop pass'

# These areas depend on libc's headers, layout or messages, so MATRIX_SKIP does not apply to them.
SID_REQUIRED_AREAS := leaks libc redirect stacks
SID_SKIP = $(filter-out $(foreach area,$(SID_REQUIRED_AREAS),tests/$(area)/%), \
    $(call containing,$(MATRIX_SKIP),$(wildcard tests/*/*)))

.PHONY: test-new-libc $(SID_LIBCS:%=test-on-sid-%)

$(SID_LIBCS:%=build/sid/%-gcc): build/sid/%-gcc: tests/systems/write-sid-compiler
	tests/systems/fetch-sid binary build/sid/$* $(SID_PACKAGES_$*)
	$< $* build/sid/$* gcc >$@
	chmod +x $@

build/sid/glibc-g++: tests/systems/write-sid-compiler build/sid/glibc-gcc
	$< glibc build/sid/glibc g++ >$@
	chmod +x $@

test-on-sid-glibc: build/sid/glibc-g++
$(SID_LIBCS:%=test-on-sid-%): test-on-sid-%: build/sid/%-gcc $(FAULT_SUITE)
	@$(MAKE) test CC=$(CURDIR)/$< $(SID_VARIABLES_$*) SKIP='$(SKIP) $(SID_SKIP)'

test-new-libc: $(SID_LIBCS:%=build/results/test-on-sid-%.result) ## `test` on Debian sid's glibc and musl
	@tests/harness/total $^
