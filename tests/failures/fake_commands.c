/* The fake driver's commands, which are carried out at once. */
#include "failures/fake_objects.h"

#include <string.h>

static char *bytes_in(cl_command_queue queue, const void *buffer, size_t offset, size_t size) {
    const object *own = live(buffer, BUFFER);
    require(own->context == live(queue, QUEUE)->context, "a buffer is of another context");
    require(size > 0 && size <= own->size && offset <= own->size - size,
            "a region is empty, or is not within its buffer");
    return own->bytes + offset;
}

static void require_no_events(cl_uint count, const cl_event *awaited, const cl_event *event) {
    require(count == 0 && !awaited && !event, "only markers and reads have events here");
}

static cl_event new_event(cl_command_queue queue) {
    object *made = new_object(EVENT, live(queue, QUEUE));
    made->launches = driver.launches;
    made->has_failed = driver.ends_commands;
    return (cl_event)made;
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
cl_int clEnqueueWriteBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocks, size_t offset,
                            size_t size, const void *from, cl_uint count, const cl_event *awaited,
                            cl_event *event) {
    FAIL_IF_PLANTED();
    require_no_events(count, awaited, event);
    require(blocks, "a transfer could outlive the host's memory");
    memcpy(bytes_in(queue, buffer, offset, size), from, size);
    return CL_SUCCESS;
}

cl_int clEnqueueReadBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocks, size_t offset,
                           size_t size, void *to, cl_uint count, const cl_event *awaited,
                           cl_event *event) {
    memset(to, 0xA5, size); /* which is what a failure leaves */
    FAIL_IF_PLANTED();
    require_no_events(count, awaited, NULL);
    require(blocks, "a transfer could outlive the host's memory");
    if (!driver.ends_commands) {
        memcpy(to, bytes_in(queue, buffer, offset, size), size);
    }
    if (event) {
        *event = new_event(queue);
    }
    driver.finished_launches = driver.launches;
    return CL_SUCCESS;
}

cl_int clEnqueueFillBuffer(cl_command_queue queue, cl_mem buffer, const void *pattern,
                           size_t pattern_size, size_t offset, size_t size, cl_uint count,
                           const cl_event *awaited, cl_event *event) {
    FAIL_IF_PLANTED();
    require_no_events(count, awaited, event);
    require(offset % pattern_size == 0 && size % pattern_size == 0, "a fill splits its pattern");
    char *bytes = bytes_in(queue, buffer, offset, size);
    memcpy(bytes, pattern, pattern_size);
    for (size_t done = pattern_size; done < size; done *= 2) {
        memcpy(bytes + done, bytes, done < size - done ? done : size - done);
    }
    return CL_SUCCESS;
}

cl_int clEnqueueCopyBuffer(cl_command_queue queue, cl_mem from, cl_mem to, size_t from_offset,
                           size_t to_offset, size_t size, cl_uint count, const cl_event *awaited,
                           cl_event *event) {
    FAIL_IF_PLANTED();
    require_no_events(count, awaited, event);
    require(from != to, "a copy may overlap");
    memcpy(bytes_in(queue, to, to_offset, size), bytes_in(queue, from, from_offset, size), size);
    return CL_SUCCESS;
}

cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint dims,
                              const size_t *offset, const size_t *items, const size_t *group,
                              cl_uint count, const cl_event *awaited, cl_event *event) {
    FAIL_IF_PLANTED();
    require_no_events(count, awaited, event);
    require(dims == 1 && *items > 0 && *group <= LARGEST_GROUP && *items % *group == 0,
            "a launch is empty, or is not of whole groups that the kernel allows");
    const object *own = live(kernel, KERNEL);
    kernel_argument arguments[MOST_ARGUMENTS];
    for (size_t k = 0; k < MOST_ARGUMENTS; k++) {
        arguments[k] = own->arguments[k];
        if (is_handle(arguments[k].value.buffer)) {
            arguments[k].value.buffer = bytes_in(queue, arguments[k].value.buffer, 0, 1);
        }
    }
    size_t first = offset ? *offset : 0;
    if (own->run) {
        own->run(arguments, first, first + *items);
    }
    size_t unfinished = ++driver.launches - driver.finished_launches;
    if (unfinished > driver.most_unfinished) {
        driver.most_unfinished = unfinished;
    }
    if (*items > driver.largest_launch) {
        driver.largest_launch = *items;
    }
    return CL_SUCCESS;
}

cl_int clEnqueueMarkerWithWaitList(cl_command_queue queue, cl_uint count, const cl_event *awaited,
                                   cl_event *event) {
    FAIL_IF_PLANTED();
    require_no_events(count, awaited, NULL);
    *event = new_event(queue);
    return CL_SUCCESS;
}

cl_int clWaitForEvents(cl_uint count, const cl_event *events) {
    FAIL_IF_PLANTED();
    require(count == 1, "one event is enough in an in-order queue");
    const object *own = live(events[0], EVENT);
    driver.finished_launches = own->launches;
    return own->has_failed ? CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST : CL_SUCCESS;
}

cl_int clFlush(cl_command_queue queue) {
    (void)live(queue, QUEUE);
    return injected(__func__);
}

cl_int clFinish(cl_command_queue queue) {
    (void)live(queue, QUEUE);
    driver.finished_launches = driver.launches;
    return injected(__func__);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
