TEST_PACKAGES += gdb strace
