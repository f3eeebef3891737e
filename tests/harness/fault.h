/* The interface of a fault program on every target. tests/README.md explains the convention. */
#ifndef FAULT_H
#define FAULT_H

#ifdef __cplusplus
extern "C" {
#endif

/* Each target's support file defines these three functions. None of them uses the heap. */
int fault_case(void);
void fault_print(const char *text);
void fault_quit(int status);

/* Returns `pointer`, and hides its value from the optimiser. */
void *fault_opaque(const void *pointer);

/* If `condition` is 0, prints `text` and exits with status 99. */
void fault_require(int condition, const char *text);

#ifdef __cplusplus
}
#endif

/* The number of the case to run. Case 0 is the control case, which has no fault. */
#define FAULTY fault_case()

#define REQUIRE(condition) fault_require(!!(condition), #condition)

#endif
