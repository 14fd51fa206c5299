/* The defaults that the reader and the API's definitions share. */
#ifndef THRONG_SCENE_DEFAULTS_H
#define THRONG_SCENE_DEFAULTS_H

#define DEFAULT_DIMS 2
#define DEFAULT_STALL_TIME 60
#define DEFAULT_DT 0.02
#define DEFAULT_SEED 1
#define DEFAULT_RADIUS 0.3
#define DEFAULT_MAX_SPEED 3.5
#define DEFAULT_MAX_ACCEL 10

#endif
