/* Includes the library's source files into dbgmalloc.c, from the lowest layer to the highest. */
/* clang-format off */
#include "base/address_tree.c"
#include "base/assert.c"
#include "base/call_site.c"
#include "base/hooks.c"
#include "base/metadata_allocator.c"
#include "base/options.c"
#include "base/pending_bounds.c"
#include "base/slice.c"
#include "base/statistics.c"
#if PORT_TASKS
#include "base/task_call_site.c"
#endif
#if PORT_THREADS
#include "base/thread_registry.c"
#endif
#if PORT_STACKS || PORT_THREADS
#include "base/hash_table.c"
#endif

#if PORT_PAGED
#include "heap/central_cache.c"
#include "heap/large.c"
#include "heap/page_map.c"
#include "heap/slab.c"
#include "heap/slab_heap.c"
#include "heap/span.c"
#include "heap/thread_cache.c"
#else
#include "heap/tree_heap.c"
#endif

#if PORT_STACKS
#include "stack/aarch64_frames.c"
#include "stack/capture.c"
#include "stack/depot.c"
#include "stack/dwarf/cfi.c"
#include "stack/dwarf/eh_frame.c"
#include "stack/dwarf/line_table.c"
#include "stack/dwarf/reader.c"
#include "stack/file_ranges.c"
#include "stack/frame_filter.c"
#include "stack/frame_pointers.c"
#include "stack/frames.c"
#include "stack/intern.c"
#include "stack/layout_cache.c"
#include "stack/modules.c"
#include "stack/private_stack.c"
#include "stack/symbolizer.c"
#include "stack/system_code.c"
#include "stack/trace_cache.c"
#include "stack/unwind.c"
#include "stack/unwind_cursor.c"
#include "stack/x86_frames.c"
#elif PORT_SHORT_STACKS
#include "stack/depot_short.c"
#else
#include "stack/depot_lines.c"
#endif

#include "report/dedup_table.c"
#include "report/finding.c"
#include "report/finding_threads.c"
#include "report/glob.c"
#include "report/hex_dump.c"
#include "report/json.c"
#include "report/message.c"
#include "report/output.c"
#include "report/report.c"
#include "report/text.c"
#include "report/verbose.c"
#if PORT_FILES
#include "report/file_path.c"
#include "report/log_file.c"
#include "report/suppression_parser.c"
#include "report/suppressions.c"
#endif

#include "../quarantine.c"
#include "../shadow.c"
#include "verify/corruption.c"
#include "verify/fill_pattern.c"
#include "verify/invalid_free.c"
#if !PORT_PAGED
#include "verify/quarantine_list.c"
#endif

#include "allocator/allocate.c"
#include "allocator/call_report.c"
#include "allocator/heap_check.c"
#include "allocator/range_check.c"
#include "allocator/reentrant.c"
#if PORT_PAGED
#include "allocator/resize.c"
#endif
#if PORT_THREADS
#include "allocator/thread.c"
#include "allocator/thread_identity.c"
#else
#include "allocator/thread_single.c"
#endif

#include "libc/ascii_scan.c"
#include "libc/foreign_block.c"
#include "libc/memory_checks.c"
#include "libc/memory.c"
#include "libc/object_checks.c"
#include "libc/search_checks.c"
#include "libc/string_search.c"
#include "libc/string_checks.c"
#include "libc/string.c"
#include "libc/uninit_input.c"
#include "libc/uninit_scan.c"
#ifdef DBGMALLOC_CHECKS_STDIO
#include "libc/format_parser.c"
#include "libc/printf_checks.c"
#include "libc/printf.c"
#include "libc/stdio.c"
#endif
#ifdef DBGMALLOC_CHECKS_WIDE
#include "libc/wide.c"
#endif
#ifdef DBGMALLOC_POSIX
#include "libc/allocating.c"
#include "libc/demangle.c"
#include "libc/stream_buffer.c"
#include "libc/io.c"
#include "libc/signal.c"
#endif
#ifdef DBGMALLOC_LINUX
#include "libc/glibc.c"
#endif
#ifdef DBGMALLOC_CHECKS_CALLS
#include "libc/argument_rules.c"
#include "libc/described_calls.c"
#include "libc/handle_table.c"
#include "libc/scanf.c"
#endif

#include "leak/leak_check.c"
#include "leak/leak_report.c"
#if PORT_LEAK_SCAN
#include "leak/classify.c"
#include "leak/mark.c"
#include "leak/signal_check.c"
#include "leak/stack_roots.c"
#endif

#include "pool/chunk_table.c"
#include "pool/free_snapshot.c"
#include "pool/pool.c"
#include "pool/pool_api.c"
#include "pool/pool_registry.c"
#include "pool/range_set.c"

#include "tools/failure_report.c"
#include "tools/fault_injection.c"
#include "tools/live_bytes.c"
#include "tools/stack_array.c"
#include "tools/trace.c"
#if PORT_FILES
#include "tools/heap_profile.c"
#endif

#include "access/annotations.c"
#include "access/asan_interface.c"
#include "access/fake_stack.c"
#include "access/fiber_interface.c"
#include "access/globals.c"
#include "access/heap_bounds.c"
#include "access/lsan_interface.c"
#include "access/shadow_map.c"
#include "access/shadow_variables.c"
#include "access/stack_frames.c"
#include "access/stack_walk.c"
#include "access/uninit_bitmap.c"
#include "access/uninit_load.c"
#include "access/uninit_tracker.c"
#include "access/variable_check.c"
#if HAS_X86_ANALYSIS
#include "access/x86/dataflow.c"
#include "access/x86/decoder.c"
#endif

#if PORT_UNINIT
#include "uninit/annotations.c"
#include "uninit/bit_shadow.c"
#include "uninit/call_check.c"
#include "uninit/call_context.c"
#include "uninit/msan_interface.c"
#include "uninit/origin.c"
#include "uninit/overwrite_check.c"
#endif

#ifdef DBGMALLOC_AMIGA
#include "amiga/exec_memory.c"
#include "amiga/exec_pools.c"
#include "amiga/hand_over.c"
#include "amiga/mem_header.c"
#include "amiga/memory_handlers.c"
#include "amiga/memory_lists.c"
#include "amiga/resources.c"
#include "amiga/startup.c"
#endif

#if PORT_PAGED
#include "crash/crash_analysis.c"
#endif

#include "runtime/api.c"
#include "runtime/cxx_api.c"
#include "runtime/init.c"
#include "runtime/option_parser.c"
#include "runtime/option_table.c"
/* clang-format on */
