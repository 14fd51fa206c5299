/* Full acceleration towards a point. */
static inline steering seek(vec offset, global const parameters *given) {
    return aiming_at(offset, accelerate(given->max_accel * unit(offset)));
}
