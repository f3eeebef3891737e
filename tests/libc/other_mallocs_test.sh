# libc's blocks go back to it silently, whichever malloc stands in for its own and however that is
# tuned.
# @needs gcc glibc dynamic native lp64
. tests/harness/script.sh

build() {
    $CC $CFLAGS -w -I"$SOURCE" -o "$WORK/$1" tests/libc/libc_blocks.c "$LIBRARY" \
        "$OUT/tests/harness/fault.o" "$OUT/tests/harness/host_support.o" "${@:2}" $LDFLAGS -pthread
}

is_silent() {
    "$@" >"$WORK/output" 2>&1
    fails grep . "$WORK/output"
}

# Serves from a static array, keeps no header that glibc would know, and has no malloc_usable_size.
cat >"$WORK/own.c" <<'END'
#include <stddef.h>
#include <string.h>
static _Alignas(16) char heap[1 << 30];
static size_t used;
int posix_memalign(void **block, size_t alignment, size_t size)
{
    size_t start = __atomic_fetch_add(&used, size + alignment, __ATOMIC_RELAXED);
    *block = (void *)((size_t)(heap + start + alignment) & -alignment);
    return 0;
}
void *malloc(size_t size) { void *block; posix_memalign(&block, 16, size); return block; }
void *calloc(size_t count, size_t size) { void *block; posix_memalign(&block, 16, count * size); return block; }
void *realloc(void *old, size_t size) { return old ? memmove(malloc(size), old, size) : malloc(size); }
void free(void *block) { (void)block; }
END

check build plain
check is_silent env GLIBC_TUNABLES=glibc.malloc.mmap_threshold=0 "$WORK/plain"
check is_silent env GLIBC_TUNABLES=glibc.malloc.mmap_max=0:glibc.malloc.arena_max=1 "$WORK/plain"
check is_silent env GLIBC_TUNABLES=glibc.malloc.hugetlb=2 "$WORK/plain"
check build static -static
check is_silent "$WORK/static"
check build own "$WORK/own.c"
check is_silent "$WORK/own"
check build asan -fsanitize=address
check is_silent env ASAN_OPTIONS=detect_leaks=0 DBGMALLOC_OPTIONS=leaks=off "$WORK/asan"
finish
