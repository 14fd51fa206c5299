#include "viewer/sample.h"

#include "support/error.h"
#include "support/order.h"

#include <stdlib.h>

/* The first agents of each group are always taken, so that a few hawks among a multitude count. */
enum {
    GROUP_SHARE = 8,
    ALL_GROUPS_SHARE = SAMPLE_CAPACITY / 4
};

void sample_destroy(sample *few) {
    glDeleteBuffers(1, &few->gathered);
}

static void choose_places(sample *few, const throng_instance *agents, uint32_t count) {
    const uint64_t evenly_spread = SAMPLE_CAPACITY - ALL_GROUPS_SHARE;
    uint32_t leaders = 0;
    few->count = 0;
    for (uint32_t i = 0; i < count; i++) {
        bool leads = i < GROUP_SHARE || agents[i - GROUP_SHARE].group != agents[i].group;
        if (i * evenly_spread % count < evenly_spread) {
            few->places[few->count++] = i;
        } else if (leads && leaders < ALL_GROUPS_SHARE) {
            few->places[few->count++] = i;
            leaders++;
        }
    }
    few->population = count;
}

/* OpenGL puts the agents side by side, so that they come to the host in one small read. */
static void gather(sample *few) {
    const GLsizeiptr size = sizeof(throng_instance);
    if (!few->gathered) {
        glGenBuffers(1, &few->gathered);
    }
    glBindBuffer(GL_COPY_WRITE_BUFFER, few->gathered);
    glBufferData(GL_COPY_WRITE_BUFFER, sizeof few->agents, NULL, GL_STREAM_READ);
    for (uint32_t i = 0; i < few->count; i++) {
        glCopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, few->places[i] * size,
                            i * size, size);
    }
    glBindBuffer(GL_COPY_READ_BUFFER, few->gathered);
}

/* Multiples of the golden ratio spread any run of ids evenly, and a smaller share is always part
 * of a larger one. */
static throng_status choose_by_id(sample *few, const sharing *share, throng_error *error) {
    throng_instance *agents = sharing_read(share);
    if (!agents) {
        return fail_memory(error);
    }
    const uint32_t golden = 0x9E3779B9U;
    uint32_t threshold = UINT32_MAX / share->count * (SAMPLE_CAPACITY - ALL_GROUPS_SHARE);
    few->count = 0;
    for (uint32_t i = 0; i < share->count && few->count < SAMPLE_CAPACITY; i++) {
        if (agents[i].id * golden < threshold) {
            few->agents[few->count++] = agents[i];
        }
    }
    few->population = share->count;
    free(agents);
    return THRONG_OK;
}

throng_status sample_update(sample *few, const sharing *share, throng_error *error) {
    if (few->has_turnover && share->count > SAMPLE_CAPACITY) {
        return choose_by_id(few, share, error);
    }
    glBindBuffer(GL_COPY_READ_BUFFER, share->buffer);
    if (share->count <= SAMPLE_CAPACITY) {
        few->count = few->population = share->count;
    } else {
        if (few->population != share->count) {
            throng_instance *agents = sharing_read(share);
            if (!agents) {
                return fail_memory(error);
            }
            choose_places(few, agents, share->count);
            free(agents);
        }
        gather(few);
    }
    glGetBufferSubData(GL_COPY_READ_BUFFER, 0, (GLsizeiptr)(few->count * sizeof(throng_instance)),
                       few->agents);
    return THRONG_OK;
}

static int compare_id(const void *wanted, const void *agent) {
    uint32_t first = *(const uint32_t *)wanted;
    uint32_t second = ((const throng_instance *)agent)->id;
    return (first > second) - (first < second);
}

const throng_instance *find_instance(const throng_instance *agents, uint32_t count, uint32_t id) {
    return bsearch(&id, agents, count, sizeof *agents, compare_id);
}

double quantile(double *values, size_t count, double fraction) {
    qsort(values, count, sizeof *values, compare_doubles);
    return count > 0 ? values[(size_t)(fraction * (double)(count - 1) + 0.5)] : 0;
}
