/* An OpenCL layer that stands in for a driver with cl_khr_gl_sharing. */
#ifndef THRONG_TESTS_VIEWER_SHARING_LAYER_H
#define THRONG_TESTS_VIEWER_SHARING_LAYER_H

/* The exit status of a process that broke the rules of cl_khr_gl_sharing. */
#define SHARING_LAYER_REJECTION 70

/* Put in front of a command to load the layer. */
#define WITH_LAYER "OPENCL_LAYERS='" SHARING_LAYER_PATH "' "

#endif
