/* The function that each Check suite defines. main() is in suite.c. */
#ifndef SUITE_H
#define SUITE_H

#include <check.h>

Suite *test_suite(void);

#endif
