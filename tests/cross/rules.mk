# The suite on aarch64 under qemu-user, linked dynamically and statically.

ALL_PACKAGES += g++-aarch64-linux-gnu gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user

# Under qemu, each process with inline access checks takes a second to map their shadow. So the
# static row uses checks as calls, and only that row runs the many cases of tests/cwe/.
# slab_table_collision does not depend on the CPU, and would take a third of each row's time.
CROSS_SKIP = $(SKIP) $(MATRIX_SKIP) slab_table_collision
CROSS_TOOLS := CC=aarch64-linux-gnu-gcc CXX=aarch64-linux-gnu-g++ \
    RUN='qemu-aarch64 -L /usr/aarch64-linux-gnu'

.PHONY: test-cross test-on-aarch64 test-on-aarch64-static

test-on-aarch64: $(FAULT_SUITE)
	@$(MAKE) test $(CROSS_TOOLS) SKIP='$(CROSS_SKIP) tests/cwe/'

test-on-aarch64-static: $(FAULT_SUITE)
	@$(MAKE) test $(CROSS_TOOLS) LDFLAGS=-static FORM=calls \
	    SKIP='$(CROSS_SKIP) $(if $(QUICK),tests/pools/ tests/stress/ tests/uninit/)'

CROSS_RESULTS := $(patsubst %,build/results/test-%.result,on-aarch64 on-aarch64-static cross-links)

test-cross: $(CROSS_RESULTS) ## `test` on aarch64 under qemu-user, dynamic and static, and test-cross-links
	@tests/harness/total $^
