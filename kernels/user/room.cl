/* Follows a user's kernel, when its structs have a size: see user/bridge.cl. */

static void throng__start_in_room(const throng__task *task) {
    throng_params params;
    throng_state own, first;
    throng__room room = {&params, &own, 0, &first, 0};
    throng__start(task, &room);
}

static void throng__answer_in_room(const throng__task *task) {
    throng_params params;
    throng_state own, others, next;
    throng_sums sums = {0};
    throng__room room = {&params, &own, &others, &next, &sums};
    throng__answer(task, &room);
}
