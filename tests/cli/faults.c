/* Faults that no working device would give, chosen by the environment variable FAULT. The linker
 * sends calls to the library through these functions. */
#include "throng.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

throng_status __real_throng_world_step(throng_world *world, uint32_t steps, throng_error *error);
throng_status __wrap_throng_world_step(throng_world *world, uint32_t steps, throng_error *error);
void __real_throng_world_get_info(const throng_world *world, throng_world_info *info);
void __wrap_throng_world_get_info(const throng_world *world, throng_world_info *info);

static bool fault_is(const char *name) {
    const char *chosen = getenv("FAULT");
    return chosen && strcmp(chosen, name) == 0;
}

/* At step 3, double-step moves everyone twice, lost-step fails, exit-step ends the program as LLVM
 * does, signal-step brings SIGTERM, and stuck-step never returns. At step 0, talking-step prints,
 * as a kernel may. */
throng_status __wrap_throng_world_step(throng_world *world, uint32_t steps, throng_error *error) {
    throng_world_info info = THRONG_INIT(throng_world_info);
    __real_throng_world_get_info(world, &info);
    if (info.steps == 3 && fault_is("lost-step")) {
        *error = (throng_error){.status = THRONG_ERROR_DEVICE, .message = "the device is lost"};
        return error->status;
    }
    if (info.steps == 3 && fault_is("exit-step")) {
        exit(1);
    }
    if (info.steps == 0 && fault_is("talking-step")) {
        (void)puts("buffered");
        (void)dprintf(STDOUT_FILENO, "direct\n");
    }
    static bool has_signalled;
    if (info.steps >= 3 && fault_is("signal-step") && !has_signalled) {
        has_signalled = true;
        kill(getpid(), SIGTERM);
    }
    while (info.steps == 3 && fault_is("stuck-step") && puts("stuck") >= 0 && fflush(stdout) == 0) {
        pause();
    }
    bool doubled = fault_is("double-step") && info.steps == 3;
    return __real_throng_world_step(world, doubled ? steps + 1 : steps, error);
}

/* other-bits: every OpenCL device fails the probe of its arithmetic. */
void __wrap_throng_world_get_info(const throng_world *world, throng_world_info *info) {
    __real_throng_world_get_info(world, info);
    throng_device_info device = THRONG_INIT(throng_device_info);
    throng_world_get_device(world, &device);
    if (fault_is("other-bits") && device.backend == THRONG_BACKEND_OPENCL) {
        info->same_bits = false;
    }
}
