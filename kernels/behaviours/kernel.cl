/* A user's kernel has already answered for every agent. Its state moves on, and a fault counts,
 * only here, where the answer is needed. `ledger` is null if nothing may change. */
static inline steering take_answer(global const rules *scene, const agent *self,
                                   global const behaviour *rule, global const float4 *answer,
                                   global uint *ledger) {
    if (ledger && W(answer[0]) == (float)ANSWER_NOT_FINITE) {
        count_fault(scene, ledger);
    }
    for (uint k = 0; ledger && k < rule->memory_count; k++) {
        self->memories[rule->memory + k] = answer[1 + k];
    }
    return W(answer[0]) == (float)ANSWER_STOP ? stop() : accelerate(xyz(answer[0]));
}
