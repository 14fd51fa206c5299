#include "backend/reference/routes/jams.h"

#include <string.h>

uint64_t review_period(const throng_scene *scene) {
    return power_of_two_from(0.6 / scene->dt);
}

/* q */
static double jam_unit(const throng_scene *scene) {
    return scene->jam_radius / 4;
}

static uint32_t bin_of(close_calls *calls, const throng_scene *scene, double left) {
    double place = fmin(sqrt(left / jam_unit(scene)), JAM_BINS - 0.5);
    return (uint32_t)fmax(rounded_down(calls, place, 0), 0);
}

double jam_ahead(situation *at, uint32_t exit, double left) {
    const uint32_t *words = at->everyone->ledger + jam_account(at->scene, exit);
    return jam_unit(at->scene) * words[bin_of(&at->calls, at->scene, left)];
}

static void add_walker(jam_load *load, double held_up) {
    double lost = floor(256 * clamp(held_up, 0, 1)) / 256;
    load->lost += lost;
    load->moving += 1 - lost;
}

static void sort_into_bin(const throng_scene *scene, vec memory, jam_bin bins[JAM_BINS]) {
    uint32_t bin = bin_of(&(close_calls){0}, scene, memory.x);
    uint32_t other = bin_of(&(close_calls){.reversed = 1}, scene, memory.x);
    add_walker(&bins[bin].found, memory.z);
    if (other != bin) {
        add_walker(&bins[bin].may_lose, memory.z);
        add_walker(&bins[other].may_gain, memory.z);
    }
}

static bool makes_for(const scene_behaviour *behaviour, vec memory, uint32_t exit) {
    return memory.x >= 0 && memory.y >= 1 && memory.y <= behaviour->exit_count &&
           behaviour->exits[(uint32_t)memory.y - 1] == exit;
}

void fill_jam_bins(const throng_scene *scene, const population *steered, uint32_t exit,
                   jam_bin bins[JAM_BINS]) {
    memset(bins, 0, JAM_BINS * sizeof *bins);
    for (uint32_t index = 0; index < steered->count; index++) {
        const scene_group *group = &scene->groups[steered->agents[index].group];
        for (uint32_t place = 0; place < group->behaviour_count; place++) {
            const scene_behaviour *behaviour = &group->behaviours[place];
            if (behaviour->exit_count == 0) {
                continue;
            }
            vec memory = vec_load(memories_at(steered, index)[behaviour->memory].value);
            if (makes_for(behaviour, memory, exit)) {
                sort_into_bin(scene, memory, bins);
            }
        }
    }
}

double delay_in_bin(uint32_t bin, jam_load load) {
    double stretched = (2.0 * bin + 1) * load.lost;
    double most = 32 * load.lost;
    return fmin(0x1p23, stretched < most * load.moving ? stretched / load.moving : most);
}

void measure_jams(const throng_scene *scene, population *steered) {
    for (uint32_t exit = 0; exit < scene->exit_count; exit++) {
        jam_bin bins[JAM_BINS];
        fill_jam_bins(scene, steered, exit, bins);
        uint32_t below = 0;
        for (uint32_t bin = 0; bin < JAM_BINS; bin++) {
            steered->ledger[jam_account(scene, exit) + bin] = below;
            below += (uint32_t)delay_in_bin(bin, bins[bin].found);
        }
    }
}
