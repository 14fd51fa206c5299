#include "viewer/camera/director.h"

/* Fractions of the picture that the subject takes up. */
static const double usual_fill = 0.86;
static const double roomy_fill = 0.72;

/* The least height of the view, in radii of an agent. */
static const double framing_radii = 32;
static const double following_radii = 56;

/* A multitude is always changing shape, and a quick camera would never rest. */
static const double quick_easing_seconds = 0.25;
static const double slow_easing_seconds = 0.8;

static const double greatest_zoom = 1e4;

enum {
    FLOCK_AGENTS = 1000
};

void director_reset(director *crew, const throng_scene *scene) {
    throng_scene_info info = THRONG_INIT(throng_scene_info);
    throng_scene_get_info(scene, &info);
    *crew = (director){.cam = {.width = crew->cam.width, .height = crew->cam.height},
                       .place = setting_of(scene),
                       .is_flat = info.dims == 2,
                       .zoom = 1};
    if (crew->is_flat) {
        return;
    }
    /* A free flock is seen against the sky, and anything else from above, like a model. */
    bool is_free_flock = info.agents >= FLOCK_AGENTS && !crew->place.has_obstacles;
    camera_orbit(&crew->cam, info.has_bounds ? 0.55 : 0.25, is_free_flock ? -0.215 : 0.4);
}

static double distance_to_show(const camera *cam, double height) {
    return height * camera_focal(cam) / fmin(cam->width, cam->height);
}

static shot fit(const director *crew, const subject *found, double fill) {
    shot taken = camera_fit(&crew->cam, found->points, found->count, fill);
    double least = distance_to_show(&crew->cam, framing_radii * found->agent_radius);
    taken.distance = fmax(taken.distance, least);
    if (!(taken.distance > 0)) {
        taken.distance = distance_to_show(&crew->cam, 10);
    }
    return taken;
}

static bool still_serves(const director *crew, const subject *found) {
    camera held = crew->cam;
    held.shot = crew->goal;
    camera_axes axes = camera_get_axes(&held);
    for (size_t i = 0; i < found->count; i++) {
        screen_point seen = camera_project(&held, &axes, found->points[i]);
        double off_centre = fmax(fabs(seen.x / held.width - 0.5), fabs(seen.y / held.height - 0.5));
        if (seen.depth <= 0 || off_centre > 0.45) {
            return false;
        }
    }
    return fit(crew, found, usual_fill).distance > 0.4 * crew->goal.distance;
}

static shot blend(shot from, shot to, double fraction) {
    return (shot){vec3_mix(from.target, to.target, fraction),
                  from.distance * pow(to.distance / from.distance, fraction),
                  from.depth + (to.depth - from.depth) * fraction};
}

static void approach_goal(director *crew, double seconds, double easing_seconds) {
    shot wanted = crew->goal;
    wanted.distance /= crew->zoom;
    shot *now = &crew->cam.shot;
    double gap = vec3_distance(now->target, wanted.target) + fabs(now->distance - wanted.distance);
    crew->is_moving = crew->has_shot && gap > 0.25 * camera_pixel_size(&crew->cam);
    if (crew->is_moving) {
        double fraction = 1 - exp(-seconds / easing_seconds);
        crew->lead = blend(crew->lead, wanted, fraction);
        *now = blend(*now, crew->lead, fraction);
    } else {
        *now = crew->lead = wanted;
    }
    crew->has_shot = true;
}

/* A few agents are easier to watch from a camera that keeps still for as long as it can. */
void director_frame(director *crew, const subject *found, bool is_multitude, double seconds) {
    if (!crew->has_shot || crew->place.confines || is_multitude) {
        crew->goal = fit(crew, found, usual_fill);
    } else if (!still_serves(crew, found)) {
        crew->goal = fit(crew, found, roomy_fill);
    }
    approach_goal(crew, seconds, is_multitude ? slow_easing_seconds : quick_easing_seconds);
}

/* The camera is carried along with the agent, and eases only what lies between them. */
void director_follow(director *crew, vec3 agent, double radius, double seconds) {
    vec3 moved = vec3_sub(agent, crew->followed);
    crew->followed = agent;
    crew->cam.shot.target = vec3_add(crew->cam.shot.target, moved);
    crew->lead.target = vec3_add(crew->lead.target, moved);

    double distance = distance_to_show(&crew->cam, following_radii * (radius > 0 ? radius : 0.3));
    crew->goal = (shot){agent, distance, 2 * distance};
    approach_goal(crew, seconds, quick_easing_seconds);
}

void director_set_mode(director *crew, direction mode) {
    crew->mode = mode;
    crew->lead = crew->cam.shot;
    crew->is_moving = false;
    crew->zoom = 1;
}

void director_orbit(director *crew, double yaw, double pitch) {
    camera_orbit(&crew->cam, yaw, pitch);
    if (crew->mode == DIRECTION_FRAMING && crew->place.confines) {
        director_set_mode(crew, DIRECTION_BY_HAND);
    }
}

void director_pan(director *crew, double right, double down) {
    director_set_mode(crew, DIRECTION_BY_HAND);
    camera_pan(&crew->cam, right, down);
}

void director_zoom(director *crew, double factor, double x, double y) {
    camera *cam = &crew->cam;
    double magnification = crew->goal.distance / cam->shot.distance;
    factor = clamp(magnification * factor, 1 / greatest_zoom, greatest_zoom) / magnification;
    if (crew->is_flat && crew->mode != DIRECTION_FOLLOWING) {
        director_pan(crew, (0.5 * cam->width - x) * (1 - 1 / factor),
                     (0.5 * cam->height - y) * (1 - 1 / factor));
    }
    crew->zoom *= factor;
    crew->lead.distance /= factor;
    cam->shot.distance /= factor;
}

void director_move_to_scene(director *crew, const throng_scene *scene, vec3 shift) {
    crew->place = setting_of(scene);
    crew->cam.shot.target = vec3_add(crew->cam.shot.target, shift);
    crew->lead.target = vec3_add(crew->lead.target, shift);
    crew->followed = vec3_add(crew->followed, shift);
}
