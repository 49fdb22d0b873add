#!/usr/bin/env bash
# The program initializes one libgomp, after apps/cli/spin_count.c has set its spin count.
set -euo pipefail
grep -q -a GOMP_STACKSIZE "$WELKIN" || readelf --dynamic "$WELKIN" | grep libgomp ||
    { echo "Skipped: this build does not use libgomp" && exit 77; }

# assert_spin_count EXPECTED [VARIABLE=VALUE]: each copy of libgomp prints its spin count as it initializes.
assert_spin_count() {
    local expected=$1
    shift
    diff <(echo "$expected") <(env -u OMP_WAIT_POLICY -u GOMP_SPINCOUNT "$@" OMP_DISPLAY_ENV=verbose "$WELKIN" list 2>&1 |
        sed -n "s/.*GOMP_SPINCOUNT = '\(.*\)'/\1/p")
}

assert_spin_count 2000
assert_spin_count 77 GOMP_SPINCOUNT=77
assert_spin_count 0 OMP_WAIT_POLICY=passive
