/* throng view, in a build without the viewer */
#include "cli/view/view.h"

exit_status view_run(view_request *request, const arguments *given) {
    (void)request;
    (void)given;
    return FAIL_WITH(STATUS_FAILED, "this build has no viewer: './dev build' installs what it "
                                    "needs, and CMake's THRONG_VIEWER must be on");
}
