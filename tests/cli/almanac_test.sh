#!/bin/sh
set -eu

run_sydney_almanac() { "$WELKIN" almanac --lat 33.87S --lon 151.21 "$@"; }

assert_rejected() {
    expected_fragment=$1
    shift
    status=0
    message=$("$WELKIN" almanac "$@" 2>&1) || status=$?
    test "$status" -eq 2
    echo "$message" | grep -qF -- "$expected_fragment"
}

run_sydney_almanac --date 2025-06-21T02:00Z | grep -Eq '^sun +359\.16[0-9] +32\.68[0-9] '
run_sydney_almanac --date 2025-01-06T10:00Z --json | grep -q '"phase": "waxing crescent"'
run_sydney_almanac --date 2025-01-13T22:27Z | grep -q '^Moon: full'
"$WELKIN" almanac --date 2027-06-21T00:00Z --lat 69.65 --lon 18.96 --json | grep -q '"set": null'

in_tokyo=$(TZ=JST-9 run_sydney_almanac --date '2025-06-21 12:00 +10' --json)
in_lima=$(TZ=PET5 run_sydney_almanac --date 2025-06-21T02:00Z --json)
test "$in_tokyo" = "$in_lima"

assert_rejected '2027-03-20T18:30+01:00' --date 2025-06-21T02:00 --lat 0 --lon 0
assert_rejected '--lon' --date 2025-06-21T02:00Z --lat 0
assert_rejected '90' --date 2025-06-21T02:00Z --lat 91 --lon 0
