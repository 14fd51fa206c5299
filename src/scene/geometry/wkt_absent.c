/* Takes the place of wkt.c in a build without GEOS. */
#include "scene/geometry/outlines.h"

#include "scene/input/messages.h"

throng_status outlines_from_wkt(const char *text, const char *name, arena *storage,
                                scene_outlines *outlines, throng_error *error) {
    (void)text, (void)name, (void)storage, (void)outlines;
    return FAIL_INPUT(error, "this build cannot read WKT; configure it with -DTHRONG_GEOS=ON");
}
