#!/usr/bin/env bash
# exports.sh HEADER SHARED STATIC PARTS
# Each library must export what the header declares, and no more.
set -euo pipefail

declared=$(tr '\n' ' ' <"$1" | grep -oE 'THRONG_API [^(;#]*\(' | grep -oE 'throng_[a-z_0-9]+\($' |
    tr -d '(' | sort)
grep -qx throng_version <<<"$declared"
diff <(echo "$declared") <(nm --dynamic --defined-only --just-symbols "$2" | sort)
diff <(echo "$declared") <(nm --extern-only --defined-only --just-symbols "$3" | sort)

# Everything is allocated in one place, where a host's allocator can take over.
allocating=$(nm --undefined-only --print-file-name "$4" |
    grep -E ' U (malloc|calloc|realloc|free|aligned_alloc|strn?dup)$' | cut -d: -f2 | sort -u)
diff <(echo memory.c.o) <(echo "$allocating")
