#include "routing/passages.h"

/* Rays that differ by less than this are one, but for rounding. */
#define SEAM 1e-7

enum {
    MOST_STRIDES = 8
};

/* How far from `start` towards `end` the rival is sure to be shorter. Both lengths are convex along
 * the line, so the own one is above its tangent and the rival's below its chord. */
static double beaten_until(const root *own, const root *rival, const stretch *line, double start,
                           double end, double tolerance) {
    double stride = end - start;
    for (int tries = 0; tries < MOST_STRIDES; tries++) {
        xy way = root_way_to(own, stretch_at(line, start));
        double distance = xy_length(way);
        double least = own->length + distance - tolerance - 1e-12 * distance;
        double lead = least - root_length_from(rival, stretch_at(line, start));
        if (lead <= 0) {
            break;
        }
        double slope = distance > 0 ? xy_dot(way, line->direction) / distance : 0;
        double next = fabs(stride) < fabs(end - start) ? start + stride : end;
        double next_lead =
            least + slope * (next - start) - root_length_from(rival, stretch_at(line, next));
        if (next_lead > 0 && next == end) {
            return end;
        }
        double gained = next_lead > 0 ? next - start : (next - start) * lead / (lead - next_lead);
        stride = next_lead > 0 ? 2 * gained
                               : greater(fabs(gained) / fabs(next - start), 0.25) * (next - start);
        start += gained;
    }
    return start;
}

bool trim_passage(const lighting *light, uint32_t portal_number, uint32_t root_number,
                  stretch *part) {
    const root *own = &light->roots.at[root_number];
    double tolerance = light->mesh->tolerance;
    for (bool goes_on = true; goes_on;) {
        goes_on = false;
        for (uint32_t p = light->first_passage[portal_number]; p != NONE;) {
            const passage *other = &light->passages.at[p];
            const root *rival = &light->roots.at[other->root];
            p = other->next;
            (void)allowance_spend(light->effort, EFFORT_OF_RIVAL);
            if (rival == own) {
                continue;
            }
            if (other->low <= part->low + tolerance && other->high > part->low) {
                double end = lesser(other->high, part->high);
                part->low = beaten_until(own, rival, part, part->low, end, tolerance);
                goes_on |= part->low == end;
            }
            if (other->high >= part->high - tolerance && other->low < part->high &&
                part->low < part->high) {
                double end = greater(other->low, part->low);
                part->high = beaten_until(own, rival, part, part->high, end, tolerance);
                goes_on |= part->high == end;
            }
            if (part->high - part->low <= tolerance) {
                return false;
            }
        }
    }
    return true;
}

rays rays_through(const root *source, const stretch *part) {
    double first = root_ray_through(source, stretch_at(part, part->low));
    double second = root_ray_through(source, stretch_at(part, part->high));
    return (rays){lesser(first, second), greater(first, second)};
}

bool join_rays(rays *first, rays second) {
    if (second.low > first->high + SEAM || first->low > second.high + SEAM) {
        return false;
    }
    *first = (rays){lesser(first->low, second.low), greater(first->high, second.high)};
    return true;
}
