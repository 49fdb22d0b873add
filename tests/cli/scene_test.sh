#!/usr/bin/env bash
# The commands that print, and the options that change a scene.
set -euo pipefail
trap 'echo "failed at line $LINENO"' ERR
# shellcheck source=../../packaging/completion.bash
source "$(dirname "${BASH_SOURCE[0]}")/../../packaging/completion.bash"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

# assert_fails STATUS MESSAGE ARGUMENTS...: welkin exits with STATUS and prints one line that contains MESSAGE.
assert_fails() {
    local status=0
    "$WELKIN" "${@:3}" 2>message || status=$?
    if ((status == $1)) && [[ $(wc -l <message) == 1 ]] && grep -qF -e "$2" message; then return; fi
    echo "welkin ${*:3} exited with $status: $(cat message)" >&2
    return 1
}
assert_rejected() { assert_fails 2 "$@"; }
assert_shows() { "$WELKIN" show "${@:2}" >shown && grep -q -e "^$1" shown; }
assert_json() { "$WELKIN" "${@:2}" --json | jq --exit-status "$1" >/dev/null; }

assert_shows 'lat = -33.9 ' plasma-sun --lat 33.9S
assert_shows 'lon = -0.13 ' plasma-sun --lon -0.13
assert_shows 'date = 2025-06-21T02:00:00Z' --date '2025-06-21 12:00+10:00' plasma-sun
assert_shows 'sun_elevation = none' blue-hour --date 2025-06-21T02:00Z
assert_shows 'lit_fraction = none' blue-hour --date 2025-06-21T02:00Z
assert_shows 'sun_elevation = 5' blue-hour --set scene.sun_elevation=5 --date 2025-06-21T02:00Z
assert_json '.sun.illuminance_lx > 5e4' light sunset --date 2025-06-21T02:00Z --lat 33.87S --lon 151.21E
assert_shows 'view = dome' plasma-sun --view sprite --set Scene.View=DOME
assert_shows '\[plasma_sun far\]' plasma-sun --set far.sun_radius=0.2 --add 'plasma_sun far' --remove plasma_sun
assert_shows '    2s: 9' plasma-sun --set 'camera.yaw = 0s: 1, 2s: 9'

for name in 'mon ciel étoilé.ini' -dash.ini; do
    "$WELKIN" show plasma-sun --set camera.yaw=12.5 >"./$name"
    "$WELKIN" show -- "$name" | cmp - "./$name"
done

assert_rejected 'did you mean render?' rendr
assert_rejected 'did you mean plasma-sun?' show plasma-son
assert_rejected 'did you mean plasma_sun?' list plasma
assert_rejected 'did you mean sun_radius?' show plasma-sun --set plasma_sun.radius=0.1
assert_rejected 'did you mean --date?' show plasma-sun --dates=1
assert_rejected '--set needs a value' show plasma-sun --set
assert_rejected '--json takes no value' list --json=1
assert_rejected 'SECTION.NAME=VALUE' show plasma-sun --set camera.yaw
assert_rejected 'decimal point' show plasma-sun --lat 33,9
assert_rejected 'decimal point' light plasma-sun --time 1,5
assert_rejected 'use a number' show plasma-sun --set camera.yaw=NaN
assert_rejected 'quote values' show plasma-sun --date 2025-06-21 12:00Z
assert_rejected 'put ./ before' show -dash.ini
assert_rejected 'name a scene' show
assert_rejected 'is a directory' show .
assert_rejected 'as in 180,12.5' probe plasma-sun --toward 10,5,20,5
assert_rejected 'name a direction' probe plasma-sun
assert_rejected '--set scene.seed=VALUE' show plasma-sun --seed 3
assert_rejected 'goes in --date' light sunset --time 18:30
assert_rejected 'km measures a length, but the value is a time' light sunset --time 2km
assert_rejected 'is a preset' list sunset
assert_rejected 'no clouds layer to remove' show sunset --remove clouds
assert_rejected 'night_sky at 2 s: cloud_min' light night-sky --set 'night_sky.cloud_min=0s: 0, 2s: 1' --time 2
: >empty.ini
assert_rejected 'empty.ini is empty' show empty.ini
printf '[camera]\n\nyaw 3\n' >bad.ini
assert_rejected 'bad.ini:3:' show bad.ini
assert_fails 1 'No space left' show plasma-sun >/dev/full

assert_json '.presets | map(.name) | index("plasma-sun")' list
assert_json '.parameters[] | select(.name == "pitch") | .min == -90 and .max == 90 and .unit == "deg"' list camera

east=(plasma-sun --set plasma_sun.azimuth=90 --set plasma_sun.elevation=0)
assert_json '.sun.direction[0] > 0.9999 and .moon.illuminance_lx == 0 and (.ambient_sh | length) == 9' light "${east[@]}"
assert_json '.[0].Y > 0 and .[1].Y == 0' probe "${east[@]}" --toward 90,0 --toward 270,0

assert_completes() {
    COMP_WORDS=("$WELKIN" "${@:2}") COMP_CWORD=$(($# - 1))
    _welkin "$WELKIN" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}" || true
    [[ ${COMPREPLY[*]} == "$1" ]]
}
assert_completes probe pro
assert_completes plasma-sun show plasma-su
assert_completes --toward probe plasma-sun --tow
assert_completes camera.fov= show plasma-sun --set camera.f
