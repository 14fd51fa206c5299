/* OpenCL C forbids recursion, but some compilers crash on it in place of saying so. */
#ifndef THRONG_SCENE_KERNEL_RECURSION_H
#define THRONG_SCENE_KERNEL_RECURSION_H

#include "scene/kernel/tokens.h"

/* `call` gets a call by which a function comes to call itself, or an empty token if there is none.
 * It does not see through macros. False if memory has run out. */
bool find_recursion(const char *text, token *call);

#endif
