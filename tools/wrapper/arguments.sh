# shellcheck shell=bash disable=SC2034,SC2154 # The files of dbgmalloc-cc share their variables.
# Classifies a compiler command: its inputs, its target and whether it links.

sources=() include_directories=() target_flags=() cxx_library_flags=() leading_flags=() trailing_flags=()
language=none output=a.out first_forced_header='' is_linking=1
is_preprocessing='' is_probe='' is_shared='' is_static='' is_disabled='' is_module_unit=''
has_fuzzer='' has_pipe='' saves_temporary_files=''
has_cxx_source='' has_linker_input='' has_modules_flag='' has_precompiled_header='' has_sanitizer=''

# Records an input file. `language` is the value of the last -x option.
classify_input() {
    local path=$1 language=$2

    case $language:$path in
    none:*.[ch] | c:* | c-header:* | objective-c:* | none:*.m)
        sources+=("$path")
        [[ $language != none || ! $is_cxx_driver ]] || has_cxx_source=1
        ;;
    none:*.cppm | none:*.ccm | none:*.cxxm | none:*.c++m | none:*.ixx | none:*.pcm | \
        c++-module:* | c++-user-header:* | c++-system-header:*)
        sources+=("$path") has_cxx_source=1 is_module_unit=1
        ;;
    none:*.cc | none:*.cp | none:*.cpp | none:*.cxx | none:*.c++ | none:*.C | none:*.CPP | \
        none:*.hh | none:*.hpp | none:*.hxx | none:*.h++ | none:*.H | none:*.mm | *c++:* | *c++-header:*)
        sources+=("$path") has_cxx_source=1
        ;;
    esac
    case $language:$path in
    *-header:* | none:*.h | none:*.hh | none:*.hpp | none:*.hxx | none:*.h++ | none:*.H) ;;
    *) has_linker_input=1 ;;
    esac
    # The test programs of Autoconf, autosetup, CMake and Meson.
    case /$path:$PWD/ in
    */conftest.*:* | */conftest__*:* | */conftst[0-9].*:* | */CMakeScratch/* | */CMakeTmp/* | \
        */CompilerIdC/* | */CompilerIdCXX/* | */meson-private/*)
        is_probe=1
        ;;
    esac
}

# Records an option and its `value`, which is the next argument.
classify_option_with_value() {
    local option=$1 value=$2

    case $option in
    -o) output=$value ;;
    -x) language=$value ;;
    -include) first_forced_header=${first_forced_header:-$value} ;;
    -include-pch) has_precompiled_header=1 ;;
    -Xclang) [[ $value != -include-pch ]] || has_precompiled_header=1 ;;
    -I | -iquote) include_directories+=("$value") ;;
    -D) [[ ${value%%=*} != DBGMALLOC_DISABLE ]] || is_disabled=1 ;;
    -target | --sysroot | -isysroot | -specs | -B | -arch) target_flags+=("$option" "$value") ;;
    esac
}

# `names` is a list with a comma on each side of each name.
classify_sanitizers() {
    local names=$1

    [[ $names != *address,* && $names != *memory,* && $names != *,thread,* ]] || has_sanitizer=1
    [[ $names != *,thread,* ]] || target_flags+=(-fsanitize=thread)
    [[ $names != *,fuzzer,* ]] || has_fuzzer=1
}

# Sets the variables that describe the command. Response files are read recursively.
classify_arguments() {
    local words

    while (($#)); do
        case $1 in
        -o | -x | -[ABDILTUelu] | -z | -M[FJQT] | -include | -include-pch | -imacros | -iquote | \
            -isystem | -idirafter | -iprefix | -iwithprefix* | -isysroot | -X* | -mllvm | --param | \
            -target | --sysroot | -specs | -arch | -aux-info | -dumpbase | -dumpbase-ext | -dumpdir)
            classify_option_with_value "$1" "${2-}"
            (($# == 1)) || shift
            ;;
        -[oxID]*) classify_option_with_value "${1:0:2}" "${1:2}" ;;
        -E | -M | -MM) is_preprocessing=1 is_linking= ;;
        -c | -S | -r | -fsyntax-only | --precompile | --analyze | -fmodule-only) is_linking= ;;
        -shared | --shared) is_shared=1 ;;
        -static | --static | -static-pie) is_static=1 ;;
        -pipe) has_pipe=1 ;;
        -save-temps*) saves_temporary_files=1 ;;
        -fmodules | -fmodules-ts) has_modules_flag=1 ;;
        -fmodule-header*) has_modules_flag=1 is_module_unit=1 is_linking= ;;
        # GCC's ways to compile the std module, whose source is not where the command says.
        -fsearch-include-path* | --compile-std-module) is_module_unit=1 ;;
        -fsanitize=*) classify_sanitizers ",${1#*=}," ;;
        -m* | --target=* | --sysroot=* | -specs=* | --specs=* | -B*) target_flags+=("$1") ;;
        -stdlib=*) cxx_library_flags=("$1") ;;
        -l*) has_linker_input=1 ;;
        -?*) ;;
        @*)
            if [[ -f ${1#@} ]]; then
                mapfile -d '' words < <(xargs -r printf '%s\0' <"${1#@}")
                classify_arguments "${words[@]}"
            fi
            ;;
        *) classify_input "$1" "$language" ;;
        esac
        shift
    done
}

# Succeeds if the parent process is a script named `configure`. A hand-written one, such as zlib's,
# gives its test programs arbitrary names.
is_run_by_configure() {
    local words

    mapfile -d '' -n 2 words 2>/dev/null <"/proc/$PPID/cmdline" &&
        [[ ${words[0]-} == *sh && /${words[1]-} == */[Cc]onfigure ]]
}
