/*
 * Takes the place of FreeRTOS's heap_4.c: defines the board, and serves the allocations of the
 * kernel and of newlib from the checked heap. docs/freertos.md describes how to build with it.
 *
 * This file is a separate translation unit that uses only the public interface, so that the vendor
 * headers in FreeRTOSConfig.h cannot collide with the library's internal names.
 */
#include <errno.h>
#include <stdint.h>
#include <stdlib.h>

#include "dbgmalloc.h"

#include "FreeRTOS.h"
#include "task.h"

#ifdef DBGMALLOC_DISABLE
#error "dbgmalloc: with DBGMALLOC_DISABLE, build heap_4.c instead of this file"
#endif
#if !INCLUDE_xTaskGetSchedulerState && !configUSE_TIMERS
#error "dbgmalloc: set INCLUDE_xTaskGetSchedulerState to 1 in FreeRTOSConfig.h"
#endif
#if defined DBGMALLOC_LEAK_SCAN && !configUSE_TRACE_FACILITY
#error "dbgmalloc: DBGMALLOC_LEAK_SCAN needs configUSE_TRACE_FACILITY, to find the tasks' stacks"
#endif

/* The linker symbols that bound the static data, and the top of main()'s stack. The defaults are
   those of CMSIS. */
#ifndef DBGMALLOC_FREERTOS_ROOTS
#define DBGMALLOC_FREERTOS_ROOTS(ROOT) ROOT(__data_start__, __bss_end__)
#endif
#ifndef DBGMALLOC_FREERTOS_STACK_TOP
#define DBGMALLOC_FREERTOS_STACK_TOP __StackTop
#endif

/* In access mode, a check in a hook would call that hook again. */
#define HOOK __attribute__((__no_sanitize_address__))

/* The application defines the first of these functions, and may define the second. */
void dbgmalloc_freertos_write(const char *text, size_t length);
void dbgmalloc_freertos_stop(void);

#if configAPPLICATION_ALLOCATED_HEAP
extern uint8_t ucHeap[configTOTAL_HEAP_SIZE];
#else
static uint8_t ucHeap[configTOTAL_HEAP_SIZE];
#endif

/* The lock. Unlike taskENTER_CRITICAL(), it is valid in interrupt handlers, and it restores the
   previous mask before the scheduler starts. */

static struct {
    unsigned depth;
    UBaseType_t saved_mask;
} heap_lock;

#ifdef __riscv
#define MSTATUS_INTERRUPT_ENABLE 8
#endif

static HOOK void lock_heap(void)
{
    UBaseType_t mask;

#ifdef __riscv /* whose port has no portSET_INTERRUPT_MASK_FROM_ISR() */
    __asm__ __volatile__("csrrci %0, mstatus, %1"
                         : "=r"(mask)
                         : "i"(MSTATUS_INTERRUPT_ENABLE)
                         : "memory");
#else
    mask = portSET_INTERRUPT_MASK_FROM_ISR();
#endif
    __asm__ __volatile__("" : : : "memory"); /* the ports of FreeRTOS 9 have no compiler barrier */
    if (heap_lock.depth++ == 0)
        heap_lock.saved_mask = mask;
}

static HOOK void unlock_heap(void)
{
    UBaseType_t mask = heap_lock.saved_mask;

    if (--heap_lock.depth != 0)
        return;
    __asm__ __volatile__("" : : : "memory");
#ifdef __riscv
    __asm__ __volatile__("csrs mstatus, %0" : : "r"(mask & MSTATUS_INTERRUPT_ENABLE));
#else
    portCLEAR_INTERRUPT_MASK_FROM_ISR(mask);
#endif
}

/* Tasks */

static HOOK int is_in_interrupt(void)
{
#if defined __ARM_ARCH_PROFILE && __ARM_ARCH_PROFILE == 'M'
    uint32_t exception_number;

    __asm__ __volatile__("mrs %0, ipsr" : "=r"(exception_number));
    return exception_number != 0;
#elif defined __riscv && defined configISR_STACK_SIZE_WORDS
    extern const StackType_t xISRStackTop;

    return xISRStackTop - (StackType_t)__builtin_frame_address(0) <
           configISR_STACK_SIZE_WORDS * sizeof(StackType_t);
#else
    return 0;
#endif
}

static HOOK int is_in_task(void)
{
    return !is_in_interrupt() && xTaskGetSchedulerState() != taskSCHEDULER_NOT_STARTED;
}

static HOOK const char *get_task_name(void)
{
    if (is_in_task())
        return pcTaskGetName(NULL);
    return is_in_interrupt() ? "" : NULL;
}

/* Leaves interrupts enabled, so that a buffered UART can finish the report. */
__attribute__((__weak__)) void dbgmalloc_freertos_stop(void)
{
    if (is_in_task())
        vTaskSuspendAll();
}

/* The leak scan. A task's stack is in a block or in static data, so the scan reaches it anyway. Only
   its unused part, which holds stale pointers, has to be found. */

#ifdef DBGMALLOC_LEAK_SCAN

#if portSTACK_GROWTH > 0
#error "dbgmalloc: DBGMALLOC_LEAK_SCAN needs a stack that grows downward"
#endif

/* Valid while the scan has the scheduler suspended. It is empty if there was no memory for it. */
static struct {
    TaskStatus_t *tasks;
    UBaseType_t count;
    const char *running_task_name;
} task_list;

static void suspend_tasks(void)
{
    UBaseType_t count;

    if (!is_in_task())
        return;
    vTaskSuspendAll();
    count = uxTaskGetNumberOfTasks();
    task_list.tasks = dbgmalloc_calloc_at(count, sizeof *task_list.tasks, __FILE__, __LINE__);
    task_list.count = task_list.tasks ? uxTaskGetSystemState(task_list.tasks, count, NULL) : 0;
    task_list.running_task_name = pcTaskGetName(NULL);
}

static void resume_tasks(void)
{
    if (!is_in_task())
        return;
    dbgmalloc_free_at(task_list.tasks, __FILE__, __LINE__);
    task_list.tasks = NULL;
    task_list.count = 0;
    task_list.running_task_name = NULL;
    (void)xTaskResumeAll();
}

/* NOLINTNEXTLINE(bugprone-macro-parentheses): the arguments are declarators */
#define DECLARE_ROOT(start, end) extern char start[], end[];
#define VISIT_ROOT(start, end) visit(start, end);

DBGMALLOC_FREERTOS_ROOTS(DECLARE_ROOT)
extern char DBGMALLOC_FREERTOS_STACK_TOP[];

static void visit_roots(void (*visit)(const void *, const void *), const void *stack_pointer)
{
    DBGMALLOC_FREERTOS_ROOTS(VISIT_ROOT)
    if (!is_in_task())
        visit(stack_pointer, DBGMALLOC_FREERTOS_STACK_TOP);
}

static HOOK int is_in_unused_stack(const void *address, const void *stack_pointer)
{
    const TaskStatus_t *task = task_list.tasks;
    UBaseType_t count;

    for (count = task_list.count; count > 0; count--, task++) {
        /* Every port requires the saved stack pointer to be the first member of a task. */
        const void *used_start = task->pcTaskName == task_list.running_task_name
                                     ? stack_pointer
                                     : *(const void *const *)task->xHandle;

        if ((uintptr_t)address >= (uintptr_t)task->pxStackBase &&
            (uintptr_t)address < (uintptr_t)used_start)
            return 1;
    }
    return 0;
}

#endif

const struct dbgmalloc_board dbgmalloc_board = {
    .region_start = ucHeap,
    .region_end = ucHeap + sizeof ucHeap,
    .write = dbgmalloc_freertos_write,
    .stop = dbgmalloc_freertos_stop,
    .lock = lock_heap,
    .unlock = unlock_heap,
    .get_task_name = get_task_name,
#ifdef DBGMALLOC_LEAK_SCAN
    .visit_roots = visit_roots,
    .is_excluded = is_in_unused_stack,
    .suspend_tasks = suspend_tasks,
    .resume_tasks = resume_tasks,
#endif
};

/* The interface of heap_4.c. The parentheses keep dbgmalloc_freertos.h's macros away. */

void *dbgmalloc_freertos_allocate(size_t count, size_t size, int is_zeroed, const char *file,
                                  int line);
void dbgmalloc_freertos_free(void *block, const char *file, int line);

/* For a function that must add no frame between DBGMALLOC_CALLER and the library. */
#define ALWAYS_INLINE_FUNCTION static __inline__ __attribute__((__always_inline__))

ALWAYS_INLINE_FUNCTION void free_for_kernel(void *block, const char *file, int line)
{
    if (block) {
        traceFREE(block, 0);
        dbgmalloc_free_at(block, file, line);
    }
}

/* Implements pvPortMalloc() and pvPortCalloc(). `count` is 1 unless `is_zeroed`. */
ALWAYS_INLINE_FUNCTION void *allocate_for_kernel(size_t count, size_t size, int is_zeroed,
                                                 const char *file, int line)
{
    void *block = NULL;

    if (count && size)
        block = is_zeroed ? dbgmalloc_calloc_at(count, size, file, line)
                          : dbgmalloc_malloc_at(size, file, line);
    traceMALLOC(block, count * size);
#if configUSE_MALLOC_FAILED_HOOK
    if (!block) {
        extern void vApplicationMallocFailedHook(void);

        vApplicationMallocFailedHook();
    }
#endif
    return block;
}

void *dbgmalloc_freertos_allocate(size_t count, size_t size, int is_zeroed, const char *file,
                                  int line)
{
    return allocate_for_kernel(count, size, is_zeroed, file, line);
}

void *(pvPortMalloc)(size_t size)
{
    return allocate_for_kernel(1, size, 0, DBGMALLOC_CALLER);
}

void *(pvPortCalloc)(size_t count, size_t size)
{
    return allocate_for_kernel(count, size, 1, DBGMALLOC_CALLER);
}

void dbgmalloc_freertos_free(void *block, const char *file, int line)
{
    free_for_kernel(block, file, line);
}

void(vPortFree)(void *block)
{
    free_for_kernel(block, DBGMALLOC_CALLER);
}

void vPortInitialiseBlocks(void)
{
}

/* These two results count only the requested bytes, and not redzones or metadata. */

size_t xPortGetFreeHeapSize(void)
{
    struct dbgmalloc_statistics statistics;

    dbgmalloc_get_statistics(&statistics);
    return sizeof ucHeap - statistics.live_bytes;
}

size_t xPortGetMinimumEverFreeHeapSize(void)
{
    struct dbgmalloc_statistics statistics;

    dbgmalloc_get_statistics(&statistics);
    return sizeof ucHeap - statistics.peak_bytes;
}

#if tskKERNEL_VERSION_MAJOR * 100 + tskKERNEL_VERSION_MINOR >= 1003
/* Describes the free memory as one block. */
void vPortGetHeapStats(HeapStats_t *result)
{
    struct dbgmalloc_statistics statistics;

    dbgmalloc_get_statistics(&statistics);
    result->xAvailableHeapSpaceInBytes = sizeof ucHeap - statistics.live_bytes;
    result->xSizeOfLargestFreeBlockInBytes = result->xAvailableHeapSpaceInBytes;
    result->xSizeOfSmallestFreeBlockInBytes = result->xAvailableHeapSpaceInBytes;
    result->xNumberOfFreeBlocks = 1;
    result->xMinimumEverFreeBytesRemaining = sizeof ucHeap - statistics.peak_bytes;
    result->xNumberOfSuccessfulAllocations = statistics.total_allocations;
    result->xNumberOfSuccessfulFrees = statistics.total_frees;
}
#endif

/* newlib's allocator hooks, which its stdio, strdup() and malloc() call. */

#if defined __NEWLIB__ && !defined __PICOLIBC__ && !defined DBGMALLOC_FREERTOS_NO_NEWLIB

#include <malloc.h>

static void *set_errno_if_null(struct _reent *context, void *block)
{
    if (!block)
        context->_errno = ENOMEM;
    return block;
}

void *_malloc_r(struct _reent *context, size_t size)
{
    return set_errno_if_null(context, dbgmalloc_malloc_at(size, DBGMALLOC_CALLER));
}

void *_calloc_r(struct _reent *context, size_t count, size_t size)
{
    return set_errno_if_null(context, dbgmalloc_calloc_at(count, size, DBGMALLOC_CALLER));
}

void *_realloc_r(struct _reent *context, void *block, size_t size)
{
    void *new_block = dbgmalloc_realloc_at(block, size, DBGMALLOC_CALLER);

    return size ? set_errno_if_null(context, new_block) : new_block;
}

void *_memalign_r(struct _reent *context, size_t alignment, size_t size)
{
    return set_errno_if_null(context, memalign(alignment, size));
}

void _free_r(struct _reent *context, void *block)
{
    (void)context;
    dbgmalloc_free_at(block, DBGMALLOC_CALLER);
}

size_t _malloc_usable_size_r(struct _reent *context, void *block)
{
    (void)context;
    return malloc_usable_size(block);
}

#endif
