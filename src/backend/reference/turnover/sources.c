#include "backend/reference/turnover/sources.h"

#include "backend/reference/space.h"
#include "scene/doors.h"
#include "scene/scene_limits.h"
#include "shared/random.h"

/* ---- Timetables ------------------------------------------------------------------------------ */

/* ⌈a·b⌉, even where the product is rounded down to a whole number. */
static double product_rounded_up(double a, double b) {
    double whole = ceil(a * b);
    return fma(a, b, -whole) > 0 ? whole + 1 : whole;
}

static double count_scheduled(const throng_scene *scene, const scene_source *source, double steps) {
    double rate = (1 - 0x1p-40) * source->rate;
    double in_window = ceil(rate * (source->end - source->start));
    if (isinf(steps)) {
        return in_window;
    }
    int exponent = 0;
    double fraction = frexp(rate * scene->dt, &exponent);
    double pace = ldexp(floor(ldexp(fraction, 31)), exponent - 31);
    double active = fmax(steps - (double)scene_step_at(scene, source->start), 0);
    return fmin(product_rounded_up(active, pace), in_window);
}

bool source_owes(const throng_scene *scene, const scene_source *source,
                 const source_account *account, double steps) {
    double forgiven = (double)(int64_t)wide_value(account->forgiven);
    double due = clamp(count_scheduled(scene, source, steps) - forgiven, 0, source->total);
    return due > account->passages.agents;
}

/* ---- Tries ----------------------------------------------------------------------------------- */

/* K */
static uint32_t tries_of(const throng_scene *scene, const scene_source *source) {
    return 32 + 4 * (uint32_t)ceil(source->rate * scene->dt);
}

uint32_t most_entrants(const throng_scene *scene) {
    uint32_t most = 0;
    for (uint32_t k = 0; k < scene->source_count; k++) {
        most += tries_of(scene, &scene->sources[k]);
    }
    return most;
}

static void draw_point(const throng_scene *scene, uint32_t try, entry *tried) {
    const scene_source *source = &scene->sources[tried->source];
    random_draw draw = draw_random(scene->seed, try, tried->step, STREAM_SOURCE + tried->source);
    const scene_spot *spot = &source->spots[(uint64_t)source->spot_count * draw.word[3] >> 32];
    vec point = vec_zero();
    for (uint32_t axis = 0; axis < scene->dims; axis++) {
        double across = 2.0 * uniform_from(draw.word[axis]) - 1;
        point.at[axis] = spot->centre[axis] + spot->half_sides[axis] * across;
    }
    tried->point = wrap_position(&(situation){.scene = scene}, point);
    tried->grain = grain_of(size_from_origin(scene, point) + wrap_size(scene) +
                            largest_coordinate(vec_load(spot->half_sides)));
}

void run_sources(const throng_scene *scene, const population *before, uint32_t *ledger,
                 gatekeeper *gate, void *context) {
    entry tried = {.step = before->step, .id = before->next_id};
    uint64_t steps = before->step + 1;
    for (uint32_t turn = 0; turn < scene->source_count; turn++) {
        tried.source = (uint32_t)((before->step + turn) % scene->source_count);
        const scene_source *source = &scene->sources[tried.source];
        source_account *account = (source_account *)(ledger + source->account);
        for (uint32_t try = 0; try < tries_of(scene, source); try++) {
            uint32_t held = before->count + (tried.id - before->next_id);
            if (held >= MAX_AGENTS || tried.id >= FIRST_UNUSED_ID ||
                !source_owes(scene, source, account, (double)steps)) {
                break;
            }
            draw_point(scene, try, &tried);
            if (gate(&tried, context)) {
                add_passages(&account->passages, 1, steps);
                tried.id++;
            }
        }
    }
}

static double distance_to_door(const throng_scene *scene, const scene_door *door, vec point) {
    vec run = subtract(vec_load(door->ends[1]), vec_load(door->ends[0]));
    vec middle = add_times(vec_load(door->ends[0]), 0.5, run);
    vec from_middle = short_way(&(situation){.scene = scene}, subtract(point, middle));
    return distance_to_segment(from_middle, times(-0.5, run), run);
}

finding has_room(const throng_scene *scene, const entry *tried, const agent_state *present,
                 uint32_t count) {
    double largest = scene->groups[scene->sources[tried->source].group].origin->radius.high;
    vec widths = wrap_widths(scene);
    double spare = INFINITY;
    for (uint32_t index = 0; index < count; index++) {
        double d = sqrt(squared_short_way(widths, tried->point, vec_load(present[index].position)));
        spare = fmin(spare, d - largest - present[index].radius);
    }
    for (uint32_t door = 0; door < scene->door_count; door++) {
        if (!scene_door_is_open(scene, door, tried->step)) {
            double d = distance_to_door(scene, &scene->doors[door], tried->point);
            spare = fmin(spare, d - 0.99 * largest);
        }
    }
    return (finding){spare >= 0, fabs(spare) <= tried->grain + rounding_of(2 * largest)};
}
