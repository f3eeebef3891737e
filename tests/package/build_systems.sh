# shellcheck shell=bash
# CMake and Meson projects get dbgmalloc from the checkout, a git URL, the tarball or an installation.
# shellcheck source=tests/package/project.sh
. tests/package/project.sh

FIRMWARE=$ROOT/tests/package/support/firmware.c
TARBALL=$PROJECTS/dbgmalloc.tar.gz
PREFIX="$PROJECTS/install prefix"
FIRMWARE_FLAGS='-mcpu=cortex-m3 -mthumb --specs=rdimon.specs'
FIRMWARE_LINK_FLAG=-Wl,--section-start=.vectors=0,--undefined=vector_table
export CFLAGS=$QUICK CMAKE_GENERATOR=Ninja
unset CC CXX LDFLAGS

prepare_tarball_and_installation() {
    make dist install CFLAGS="$QUICK" PREFIX="$PREFIX" TARBALL="$TARBALL"
}

# Adds a shared library with a version script, whose block the C++ program `mixed` frees.
start_host_project() {
    start_project "$1"
    write_uninit_source
    printf '#include <string.h>\nchar *copy_text(void) { return strdup("a"); }\n' >library.c
    echo '{ global: copy_text; local: *; };' >exports.map
    cat >mixed.cpp <<'END'
#include <cstdlib>
extern "C" char *copy_text();
int main(int argc, char **) { std::free(copy_text()); if (argc > 1) delete new int[2]; }
END
}

# verify_host_programs C_COMPILER
verify_host_programs() {
    if [[ $1 == clang* ]]; then expect_uninit_report build/uninit_app; else [[ ! -e build/uninit_app ]]; fi
    expect_heap_reports build/heap_app
    expect_access_report build/access_app
    expect_clean_run build/mixed
    expect_report 'mixed.cpp:3: error: .*mismatched-free' build/mixed mismatch
    readelf -d build/heap_app >libraries
    fails grep 'libstdc++' libraries
}

verify_firmware() {
    fails timeout 30 qemu-system-arm -M mps2-an385 -nodefaults -display none -kernel build/firmware \
        -semihosting >log </dev/null
    cat log
    grep 'error: 1 byte read just past the end of a 10-byte block' log
    grep 'firmware.c:34: note: allocated' log
}

# get_cmake_lines ORIGIN: prints the lines that define dbgmalloc's targets.
get_cmake_lines() {
    case $1 in
    checkout) echo "add_subdirectory(\"$ROOT\" dbgmalloc)" ;;
    installation) echo 'find_package(dbgmalloc 0.1 REQUIRED)' ;;
    *)
        echo 'include(FetchContent)'
        [[ $1 == git ]] && origin="GIT_REPOSITORY file://$ROOT GIT_TAG $(git -C "$ROOT" rev-parse HEAD)" ||
            origin="URL $TARBALL URL_HASH SHA256=$(sha256sum <"$TARBALL" | cut -d' ' -f1)"
        echo "FetchContent_Declare(dbgmalloc $origin)"
        echo 'FetchContent_MakeAvailable(dbgmalloc)'
        ;;
    esac
}

# test_cmake_project ORIGIN C_COMPILER CXX_COMPILER
test_cmake_project() {
    start_host_project "cmake-$1"
    cat >CMakeLists.txt <<END
cmake_minimum_required(VERSION 4.4)
project(example C CXX)
$(get_cmake_lines "$1")
add_executable(heap_app app.c)
target_link_libraries(heap_app PRIVATE dbgmalloc::heap)
if(TARGET dbgmalloc::uninit)
    add_executable(uninit_app uninit.c)
    target_link_libraries(uninit_app PRIVATE dbgmalloc::uninit)
endif()
link_libraries(dbgmalloc::access)
add_executable(access_app app.c)
add_library(example SHARED library.c)
target_link_options(example PRIVATE LINKER:-z,defs,--version-script=$PWD/exports.map)
install(TARGETS example EXPORT example)
install(EXPORT example DESTINATION lib/cmake)
add_executable(mixed mixed.cpp)
target_link_libraries(mixed PRIVATE example)
END
    CC=$2 CXX=$3 cmake -Werror=author -B build -DCMAKE_PREFIX_PATH="$PREFIX"
    cmake --build build -j 1
    verify_host_programs "$2"
}

test_cmake_refuses_a_newer_version() {
    start_project cmake-version
    printf '%s\n' 'cmake_minimum_required(VERSION 4.4)' 'project(example NONE)' \
        'find_package(dbgmalloc 0.99 REQUIRED)' >CMakeLists.txt
    expect_report 'compatible with requested version' cmake -B build -DCMAKE_PREFIX_PATH="$PREFIX"
}

test_cmake_firmware() {
    start_project "cmake-firmware-$1"
    cat >CMakeLists.txt <<END
cmake_minimum_required(VERSION 4.4)
project(example C)
$(get_cmake_lines "$1")
add_executable(firmware $FIRMWARE)
target_link_options(firmware PRIVATE $FIRMWARE_LINK_FLAG)
target_link_libraries(firmware PRIVATE dbgmalloc::access)
END
    CC=arm-none-eabi-gcc CFLAGS=$FIRMWARE_FLAGS cmake -Werror=author -B build -DCMAKE_SYSTEM_NAME=Generic \
        -DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY -DCMAKE_PREFIX_PATH="$PREFIX"
    cmake --build build -j 1
    verify_firmware
}

# add_meson_subproject ORIGIN
add_meson_subproject() {
    mkdir -p subprojects/packagefiles
    case $1 in
    checkout) ln -s "$ROOT" subprojects/dbgmalloc ;;
    git) printf '[wrap-git]\nurl = file://%s\nrevision = HEAD\n' "$ROOT" >subprojects/dbgmalloc.wrap ;;
    tarball)
        cp "$TARBALL" subprojects/packagefiles
        printf '[wrap-file]\ndirectory = %s\nsource_filename = %s\n' \
            "$(tar -tf "$TARBALL" | sed -n '1s,/.*,,p')" "${TARBALL##*/}" >subprojects/dbgmalloc.wrap
        ;;
    esac
}

# test_meson_project ORIGIN C_COMPILER CXX_COMPILER
test_meson_project() {
    start_host_project "meson-$1"
    add_meson_subproject "$1"
    cat >meson.build <<END
project('example', 'c', 'cpp')
subproject('dbgmalloc')
executable('heap_app', 'app.c', dependencies: dependency('dbgmalloc', version: '>=0.1'))
executable('uninit_app', 'uninit.c',
    dependencies: dependency('dbgmalloc-uninit', required: false, disabler: true))
access = dependency('dbgmalloc-access')
executable('access_app', 'app.c', dependencies: access)
example = shared_library('example', 'library.c', dependencies: access,
    link_args: '-Wl,--version-script=$PWD/exports.map')
executable('mixed', 'mixed.cpp', link_with: example,
    dependencies: [access, dependency('dbgmalloc-operators')])
END
    CC=$2 CXX=$3 "$MESON" setup --fatal-meson-warnings build
    ninja -C build -j 1
    verify_host_programs "$2"
}

test_meson_firmware() {
    start_project "meson-firmware-$1"
    add_meson_subproject "$1"
    cat >cross.ini <<END
[binaries]
c = ['arm-none-eabi-gcc', '${FIRMWARE_FLAGS// /"', '"}']
ar = 'arm-none-eabi-ar'
[host_machine]
system = 'none'
cpu_family = 'arm'
cpu = 'cortex-m3'
endian = 'little'
END
    cat >meson.build <<END
project('example', 'c')
subproject('dbgmalloc')
executable('firmware', '$FIRMWARE', dependencies: dependency('dbgmalloc-access'),
    link_args: '$FIRMWARE_LINK_FLAG')
END
    "$MESON" setup --cross-file cross.ini build
    ninja -C build -j 1
    verify_firmware
}

test_wrapper_builds_firmware() {
    start_project wrapper-firmware
    mkdir build
    # shellcheck disable=SC2086 # The flags are separate arguments.
    DBGMALLOC_CC=arm-none-eabi-gcc "$ROOT/tools/dbgmalloc-cc" --dbgmalloc-mode=access $FIRMWARE_FLAGS \
        "$FIRMWARE" $FIRMWARE_LINK_FLAG -o build/firmware
    verify_firmware
}

check prepare_tarball_and_installation
check test_cmake_project checkout cc c++
check test_cmake_project git clang-22 clang++-22
check test_cmake_project installation cc c++
check test_cmake_refuses_a_newer_version
check test_cmake_firmware tarball
check test_cmake_firmware installation
check test_meson_project checkout cc c++
check test_meson_project git clang-22 clang++-22
check test_meson_firmware tarball
check test_wrapper_builds_firmware
finish
