# shellcheck shell=bash disable=SC2086
# The library defines every hook that code compiled with the access flags can refer to.
# @needs access
. tests/harness/script.sh

# These come from gcc/asan.cc, gcc/sanitizer.def and gcc/cp/decl2.cc, LLVM's AddressSanitizer.cpp,
# and the headers of libstdc++ and libc++. The other hooks there need the version check, a
# non-recovering mode or another way to register globals, which the access flags turn off.
hook_names=(
    __asan_{load,store}{1,2,4,8,16,N}_noabort
    __asan_mem{cpy,move,set}
    __asan_{init,handle_no_return}
    __asan_{,un}register_globals
    __asan_{before,after}_dynamic_init
    __sanitizer_annotate_{,double_ended_}contiguous_container
)
if [[ $ACCESS_FLAGS == *ACCESS_INLINE* ]]; then
    hook_names+=(__asan_report_{load,store}{1,2,4,8,16,_n}_noabort
        __asan_stack_{malloc,free}_{0..10} __asan_set_shadow_{00,f1,f2,f3,f5,f8}
        __asan_{,un}poison_stack_memory __asan_alloca_poison __asan_allocas_unpoison)
fi

test_every_hook_links() {
    {
        printf 'void %s(void);\n' "${hook_names[@]}"
        echo 'void (*volatile hooks[])(void) = {'
        printf '%s,\n' "${hook_names[@]}"
        echo '}; int main(void) { return !hooks[0]; }'
    } >"$WORK/hooks.c"
    $CC $CFLAGS -w -o "$WORK/hooks" "$WORK/hooks.c" $LIBRARY $LDFLAGS -pthread
}

# The library's definitions hide those of ASan's shared runtime, and so must forward to them.
test_asan_receives_forwarded_hooks() {
    cat >"$WORK/first.cpp" <<'END'
#include <cstdlib>
extern int second;
int first = std::getenv("READ_SECOND") ? second : 0;
END
    cat >"$WORK/second.cpp" <<'END'
#include <cstdlib>
#include <vector>
int second = std::rand() * 0;
int main(int argc, char **)
{
    std::vector<long> numbers(2);

    numbers.pop_back();
    return static_cast<int>(numbers.data()[argc - 1]);
}
END
    $CXX -O0 -fsanitize=address -D_GLIBCXX_SANITIZE_VECTOR -o "$WORK/asan" "$WORK/first.cpp" \
        "$WORK/second.cpp" $LIBRARY $LDFLAGS -pthread
    export ASAN_OPTIONS=detect_leaks=0:check_initialization_order=1:strict_init_order=1
    "$WORK/asan"
    fails "$WORK/asan" overflow 2>"$WORK/report"
    grep 'AddressSanitizer: container-overflow' "$WORK/report"
    READ_SECOND=1 fails "$WORK/asan" 2>"$WORK/report"
    grep 'AddressSanitizer: initialization-order-fiasco' "$WORK/report"
}

check test_every_hook_links
if has_feature x86_64 && has_feature glibc && has_feature dynamic && has_feature gcc &&
    has_feature cxx; then
    check test_asan_receives_forwarded_hooks
fi
finish
