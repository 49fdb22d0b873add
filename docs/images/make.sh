#!/bin/bash
# Remakes the images in this directory. Usage: docs/images/make.sh [NAME]...   Needs a release build and ImageMagick.
set -euo pipefail
cd "$(dirname "$0")"
welkin=../../build/release/welkin
selected=" $* "
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# sheet NAME SIZE COLUMNS SHOT...: each shot is a scene and its options, as one string.
sheet() {
    local name=$1 size=$2 columns=$3 shot words tiles=()
    shift 3
    [[ $selected == "  " || $selected == *" $name "* ]] || return 0
    for shot; do
        read -ra words <<<"$shot"
        tiles+=("$scratch/${#tiles[@]}.png")
        "$welkin" render "${words[@]}" --size "$size" -o "${tiles[-1]}"
    done
    montage "${tiles[@]}" -tile "${columns}x" -geometry +0+0 -strip -sampling-factor 1x1 -quality 90 "$name.jpg"
}

# One image a layer, for the parameter reference.
mkdir -p layers
for layer in plasma_sun layered_sun; do sheet "layers/$layer" 360 1 "${layer/_/-} --set scene.background=#000000"; done
sheet layers/painted_sun 640x360 1 "painted-sun --time 12"
sheet layers/night_sky 640x360 1 night-sky
sheet layers/sun 640x360 1 sunset
sheet layers/moon 640x360 1 moonlit-night
sheet layers/atmosphere 640x360 1 "blue-hour --remove moon --remove stars"
sheet layers/stars 640x360 1 starry-night
sheet layers/aurora 640x360 1 aurora
sheet layers/clouds 640x360 1 cloudy-sky

sheet gallery 600x338 3 cloudy-sky aurora burning-sunset two-suns starry-night painted-sun storm-front eclipse aurora-dusk
black="--set scene.background=#000000"
sheet suns 256 7 {plasma-sun,yellow-dwarf,red-giant,blue-star,layered-sun,blue-flame,black-sun}" $black"
sheet real-sky 640x360 2 sunset belt-of-venus blue-hour moonlit-night eclipse mars
high="clear-sky --set camera.pitch=70 --set camera.fov=11 --set moon.size=18 --set moon.elevation=70"
high+=" --set camera.yaw=0 --set moon.azimuth=0 --set scene.sun_elevation=-30 --set scene.sun_azimuth=90"
sheet moon 400 3 "$high --set moon.lit_fraction=1" "$high --set moon.lit_fraction=0.5" \
    "clear-sky --date 2022-05-16T04:11Z --lat -19.6 --lon -63.8 --set camera.pitch=90 --set camera.fov=12 --set moon.size=18"
sheet night-sky 576x324 2 night-sky milky-way two-suns \
    "night-sky --set night_sky.cloud_min=0.33 --set night_sky.cloud_opacity=1 --set night_sky.seed=2"
sheet layered-sun 420 3 "layered-sun $black" "blue-flame $black" "black-sun $black"
sheet painted-sun 640x360 2 painted-sun "painted-sun --time "{6,12,20}
sheet bake-panorama 1200x600 1 "cloudy-sky --for blender --set scene.seed=3 --set scene.sun_elevation=20 --set scene.sun_azimuth=90"
sheet bake-sheet 150 1 "plasma-sun $black --sheet --duration 4 --fps 2 --loop --columns 8 --padding 0"
sheet bake-dome 720 1 "aurora --view dome"
sheet plasma-sun 360 4 {plasma-sun,yellow-dwarf,red-giant,blue-star}" $black"
hours=("2025-06-11T12:00Z --set camera.yaw=80" "2025-06-11T17:30Z --set camera.yaw=200"
    "2025-06-11T19:52Z --set camera.yaw=290" "2025-10-06T20:00Z --set camera.yaw=110")
weather=()
for preset in fair-weather cloudy-sky overcast storm-front; do
    weather+=("${hours[@]/#/$preset --lat 48 --lon 0 --date }")
done
sheet clouds 400x225 4 "${weather[@]}"
sheet aurora 624x351 2 aurora aurora-storm aurora-dusk aurora-quiet-arc
sheet stars 640x520 2 starry-night \
    "starry-night --date 2025-01-28T21:00Z --lat 40 --lon 0 --set camera.yaw=182 --set camera.pitch=47 --set stars.constellations=0.6"

# screenshots NAME COLUMNS: from the browser that tests/engines/run installs.
screenshots() {
    [[ $selected == "  " || $selected == *" $1 "* ]] || return 0
    WELKIN=$welkin node engines.js "$1" "$scratch"
    montage "$scratch/$1"?.png -tile "$2x" -geometry +3+3 -background black -strip -quality 86 "$1.jpg"
}
screenshots godot 2
screenshots web 2
