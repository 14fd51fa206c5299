/* The displacement nearest to a wanted one that keeps clear of contacts and walls. Few limits ever
 * bind, so it takes up the most exceeded one at a time, and any number can be in play. */

#define MOST_BINDING 12

/* The displacements u with u . normal <= bound. */
typedef struct half_space {
    vec normal;
    float bound;
} half_space;

typedef struct offender {
    half_space limit;
    float excess;
    uint order; /* ids, and then walls' numbers */
} offender;

ALWAYS_INLINE void weigh_limit(offender *worst, vec point, vec normal, float bound, uint order) {
    float over = dot3(point, normal) - bound;
    if (over > worst->excess || (over == worst->excess && order < worst->order)) {
        offender found = {{normal, bound}, over, order};
        *worst = found;
    }
}

static inline void weigh_walls(offender *worst, global const rules *scene, const solid_body *self,
                               vec point) {
    float reach = self->radius + self->max_speed * scene->dt;
    for (wall_walk walls = walk_walls(scene, self->position); next_walls(&walls, reach);) {
        for (uint k = walls.first; k < walls.end; k++) {
            global const piece *part = pieces_of(scene) + k;
            clearance wall = clearance_at(self->position, part);
            if (wall.distance > NEGLIGIBLE && wall.distance < reach) {
                weigh_limit(worst, point, -wall.normal, larger(wall.distance - self->radius, 0.0F),
                            scene->agent_count + part->number);
            }
        }
    }
}

/* Slides a point along a line, no further than it must to meet the first `count` limits. */
static inline vec nearest_on_line(const half_space *limits, uint count, vec point, vec along) {
    float low = -INFINITY;
    float high = INFINITY;
    for (uint k = 0; k < count; k++) {
        float rate = dot3(along, limits[k].normal);
        float room = limits[k].bound - dot3(point, limits[k].normal);
        if (rate > PARALLEL) {
            high = smaller(high, room / rate);
        } else if (rate < -PARALLEL) {
            low = larger(low, room / rate);
        }
    }
    return point + clamped(0.0F, low, high) * along;
}

/* The point on the boundary of limit `last` that is nearest to `wanted`, within those before it. */
static inline vec nearest_on_boundary(const half_space *limits, uint last, vec wanted,
                                      float tolerance) {
    vec normal = limits[last].normal;
    vec foot = wanted + (limits[last].bound - dot3(wanted, normal)) * normal;
    vec point = foot;
    for (uint k = 0; k < last; k++) {
        vec crease = cross3(normal, limits[k].normal);
        float sine2 = X(crease) * X(crease) + Y(crease) * Y(crease) + Z(crease) * Z(crease);
        if (dot3(point, limits[k].normal) - limits[k].bound <= tolerance ||
            sine2 < PARALLEL * PARALLEL) {
            continue;
        }
        float room = limits[k].bound - dot3(foot, limits[k].normal);
        point = foot + room / sine2 * cross3(crease, normal);
        if (DIMS == 3) {
            point = nearest_on_line(limits, k, point, crease / sqrt(sine2));
        }
    }
    return point;
}

static inline float contact_tolerance(global const rules *scene, const solid_body *self) {
    return 1e-5F * self->max_speed * scene->dt;
}

static inline vec nearest_allowed(const solids *all, const solid_body *self,
                                  const contact_list *contacts, vec wanted) {
    float tolerance = contact_tolerance(all->scene, self);
    half_space binding[MOST_BINDING];
    vec point = wanted;
    for (uint count = 0; count <= MOST_BINDING; count++) {
        offender worst = {{zero(), 0.0F}, tolerance, 0};
        contact_search finder;
        for (uint k = 0; k < contacts->count; k++) {
            contact touch = contact_number(all, self, contacts, &finder, k);
            weigh_limit(&worst, point, touch.normal, touch.bound, touch.id);
        }
        if (has_walls(all->scene)) {
            weigh_walls(&worst, all->scene, self, point);
        }
        if (worst.excess == tolerance) {
            return point;
        }
        if (count < MOST_BINDING) {
            binding[count] = worst.limit;
            point = nearest_on_boundary(binding, count, wanted, 0.5F * tolerance);
        }
    }
    return zero();
}
