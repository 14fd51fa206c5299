#!/usr/bin/env bash
# Draws the pictures of behaviours.md into behaviours/. Needs ffmpeg.
# Usage: docs/images/draw-behaviours.sh [THRONG]
set -euo pipefail

here=$(dirname "$0")
throng=${1:-$here/../../build/throng}
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

# draw NAME SCENE SECONDS [OPTION...] shows the last SECONDS of the scene's run.
draw() {
    local name=$1 scene=$2 seconds=$3
    shift 3
    "$throng" view "$scene" --backend cpu --headless --size 640x360 --trail-time "$seconds" \
        --hide readout --screenshot "$scratch/full.png" "$@" >/dev/null
    # A palette makes the file several times smaller.
    ffmpeg -nostdin -loglevel error -y -i "$scratch/full.png" \
        -vf 'split[a][b];[a]palettegen=128:0[palette];[b][palette]paletteuse=dither=none' \
        "$here/behaviours/$name.png"
}

# Each of these is named after the behaviour that it shows.
for scene in "$here"/scenes/*.yaml; do
    draw "$(basename "$scene" .yaml)" "$scene" 15
done

draw angle_gated_evade hunt 12
draw collision_avoidance collision_avoidance 8 --steps 300 --zoom 1.7
draw follow_path follow_path 10 --steps 330 --zoom 1.7
draw hide hide 12 --steps 500 --hide readout,legend
draw offset_pursuit offset_pursuit 12 --steps 350
draw wall_avoidance wall_avoidance 18 --steps 620 --zoom 1.5
