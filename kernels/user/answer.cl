/* How a user's kernel, which is a program of its own, hands its results to the steering stage.
 *
 * For each agent it leaves an answer: an acceleration whose w is an answer_kind, and then the
 * memories of its next state. */

static inline void count_fault(global const rules *scene, global uint *ledger) {
    if (atomic_inc(&ledger[scene->fault_word]) == 0xFFFFFFFFU) {
        atomic_inc(&ledger[scene->fault_word + 1]);
    }
}
