/* The host's locale and rounding mode must not change how numbers are read or written as text. Such
 * work goes between these two calls. */
#ifndef THRONG_SUPPORT_PLAIN_NUMBERS_H
#define THRONG_SUPPORT_PLAIN_NUMBERS_H

#include "support/error.h"
#include "support/float_mode.h"

#include <locale.h>

typedef struct callers_habits {
    locale_t locale;
    fenv_t mode;
} callers_habits;

static inline throng_status plain_numbers_enter(callers_habits *callers, throng_error *error) {
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (!plain) {
        return fail_memory(error);
    }
    *callers = (callers_habits){uselocale(plain), float_mode_enter()};
    return THRONG_OK;
}

static inline void plain_numbers_leave(const callers_habits *callers) {
    float_mode_leave(&callers->mode);
    freelocale(uselocale(callers->locale));
}

#endif
