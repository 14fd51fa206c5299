/* The operations in which devices are allowed to differ. The host does the same sums, and claims
 * equal bits for a device only if every result matches. */
kernel void probe_arithmetic(ulong count, global const float4 *operands, global float4 *results) {
    size_t i = get_global_id(0);
    if (i >= count) {
        return;
    }
    float a = X(operands[i]);
    float b = Y(operands[i]);
    float c = Z(operands[i]);
    results[2 * i] = make_float4(a * b + c, a / b, sqrt(fabs(a)), a * W(operands[i]));
    results[2 * i + 1] = all_axes(lane_of(fused_multiply_add(spread(a), spread(b), spread(c)), 0));
}
