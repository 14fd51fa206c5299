/* Making a scene: start a document or take another scene's, change it, and read it. */
#ifndef THRONG_SCENE_REVISION_H
#define THRONG_SCENE_REVISION_H

#include "scene/document.h"
#include "scene/input/tree_edit.h"
#include "scene/scene.h"
#include "support/plain_numbers.h"

typedef struct revision {
    scene_document *document;
    tree_edit edit;
    /* For a running world: its origin, and the scene that it has now, if any. */
    const double *origin;
    const throng_scene *running;
    scene_clock clock;
    bool is_sealed; /* no file may come from the disk */
    /* What is needed to take the changes back. */
    file_set old_files;
    uint64_t old_last_handle;
    callers_habits callers;
} revision;

/* After either of these two has succeeded, call revision_end. */
throng_status revision_begin_new(const char *name, revision *work, throng_error *error);
/* If the caller holds the only reference to `running`, its document is changed in place, and once
 * the changes are kept that scene is fit only to be destroyed. */
throng_status revision_begin_live(const throng_scene *running, revision *work, throng_error *error);

/* Either may be NULL. */
throng_status revision_apply_draft(revision *work, const throng_draft *draft, throng_error *error);
throng_status revision_apply_options(revision *work, const throng_scene_options *options,
                                     throng_error *error);

throng_status revision_read(revision *work, throng_scene **scene, throng_error *error);

/* Keeps the changes if `status` is THRONG_OK, takes them back if not, and passes it on. */
throng_status revision_end(revision *work, throng_status status);

/* Another reference to `scene` if it has that clock, and otherwise a copy that has. */
throng_status scene_on_clock(const throng_scene *scene, scene_clock clock, throng_scene **timed,
                             throng_error *error);

/* Whether the holder of this reference may change the scene and its document unseen. */
bool scene_is_private(const throng_scene *scene);

#endif
