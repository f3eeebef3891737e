TEST_PACKAGES += gdb libreadline-dev python3
