#include "scene/parts.h"

#include "support/array.h"
#include "support/error.h"
#include "support/memory.h"

static scene_part *find_part(const part_list *list, uint64_t key, size_t *guess) {
    scene_part *const *parts = (scene_part *const *)list->parts.items;
    for (size_t tried = 0; tried < list->parts.count; tried++) {
        size_t place = (*guess + tried) % list->parts.count;
        if (parts[place]->key == key && parts[place]->value) {
            *guess = place + 1;
            return parts[place];
        }
    }
    return NULL;
}

throng_status part_list_need(part_list *list, const part_list *earlier, uint64_t key,
                             scene_part **part, throng_error *error) {
    scene_part **slot = (scene_part **)array_push(&list->parts, sizeof(scene_part *));
    if (!slot) {
        return fail_memory(error);
    }
    *part = earlier ? find_part(earlier, key, &list->next_guess) : NULL;
    if (*part) {
        atomic_fetch_add(&(*part)->references, 1);
    } else {
        *part = memory_zeroed(1, sizeof **part);
        if (!*part) {
            list->parts.count--;
            return fail_memory(error);
        }
        atomic_init(&(*part)->references, 1);
        (*part)->key = key;
    }
    *slot = *part;
    return THRONG_OK;
}

void part_list_destroy(part_list *list) {
    scene_part **parts = (scene_part **)list->parts.items;
    for (size_t i = 0; i < list->parts.count; i++) {
        if (atomic_fetch_sub(&parts[i]->references, 1) == 1) {
            arena_destroy(&parts[i]->storage);
            memory_release(parts[i]);
        }
    }
    memory_release(list->parts.items);
    *list = (part_list){0};
}
