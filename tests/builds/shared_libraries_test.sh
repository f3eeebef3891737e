# A program made of several shared libraries has one heap and one report, however it is linked.
# @needs dynamic gnu
. tests/harness/script.sh

cd "$WORK"
cat >maker.c <<'END'
#include <stdlib.h>
char *make(void) { return malloc(10); }
void maker_leak(void) { *(char *)malloc(30) = 0; }
END
cat >taker.c <<'END'
#include <stdlib.h>
static char *kept;
void take(char *block) { free(block); *(char *)malloc(20) = 0; kept = malloc(5); }
__attribute__((destructor)) static void unload(void) { free(kept); }
END
cat >main.c <<'END'
#include <dlfcn.h>
char *make(void);
void maker_leak(void);
int main(int argc, char **argv)
{
    void (*take)(char *) = dlsym(dlopen("./libtaker.so", RTLD_NOW), "take");
    char *block = make();

    block[argc > 1 ? 10 : 9] = 0;
    take(block);
    maker_leak();
    return 0;
}
END
SOURCE=$(cd "$ROOT" && cd $SOURCE && pwd)
for name in maker taker main; do
    $CC $CFLAGS -O0 -g -w -fPIC -I"$SOURCE" -include dbgmalloc.h -c $name.c
done
$CC $CFLAGS -O0 -DDBGMALLOC_NO_OPTIMIZE -fPIC -c "$SOURCE/dbgmalloc.c"

link() {
    $CC $CFLAGS -o "$@" -L. -Wl,-rpath,"$WORK" $LDFLAGS -pthread
}

# Takes what to add to the link of each library, and to that of the program.
has_one_heap_and_one_report() {
    link libmaker.so -shared maker.o $1
    link libtaker.so -shared taker.o $1
    link program main.o -lmaker $2 -ldl
    $RUN ./program 2>log
    grep -q '^maker.c:3: warning: 30 bytes in 1 block leaked' log
    grep -q '^taker.c:3: warning: 20 bytes in 1 block leaked' log
    [ "$(grep '^dbgmalloc:' log)" = "dbgmalloc: 50 bytes in 2 blocks leaked" ]
    fails $RUN ./program overflow 2>log
    grep -q '^taker.c:3: error: .*\[dbgmalloc:heap-overflow\]' log
    grep -q '^maker.c:2: note: allocated in make' log
}

# The version script keeps the library's copy private.
two_copies_are_named() {
    echo '{ global: make; maker_leak; local: *; };' >exports.map
    link libmaker.so -shared maker.o dbgmalloc.o -Wl,--version-script=exports.map,--gc-sections,-s
    link libtaker.so -shared taker.o
    link program main.o -lmaker dbgmalloc.o -rdynamic -ldl
    fails $RUN ./program 2>log
    grep '^taker.c:3: error: .* two copies of dbgmalloc, and the other is in .*/libmaker.so;' log
}

link libdbgmalloc.so -shared dbgmalloc.o
check has_one_heap_and_one_report -ldbgmalloc -ldbgmalloc
check has_one_heap_and_one_report "" "dbgmalloc.o -rdynamic"
check has_one_heap_and_one_report dbgmalloc.o dbgmalloc.o
check two_copies_are_named
finish
