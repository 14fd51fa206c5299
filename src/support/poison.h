/* AddressSanitizer sees only whole allocations. These tell it which parts of one are not in use,
 * and do nothing in other builds. */
#ifndef THRONG_SUPPORT_POISON_H
#define THRONG_SUPPORT_POISON_H

#ifdef __has_feature
#if __has_feature(address_sanitizer)
#define HAS_ADDRESS_SANITIZER
#endif
#endif

#if defined(HAS_ADDRESS_SANITIZER) || defined(__SANITIZE_ADDRESS__)
#include <sanitizer/asan_interface.h>
#define POISONED_GAP 8 /* to leave after each thing in a block */
#define POISON(start, size) __asan_poison_memory_region(start, size)
#define UNPOISON(start, size) __asan_unpoison_memory_region(start, size)
#else
#define POISONED_GAP 0
#define POISON(start, size) ((void)0)
#define UNPOISON(start, size) ((void)0)
#endif

#endif
