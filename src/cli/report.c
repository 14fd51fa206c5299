#include "cli/report.h"

#include "support/utf8.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static int passing_line_width;
static int first_output_error;
static int true_output = -1; /* a copy of standard output, while that is diverted */

/* `newline` is what stands for one, or NULL to escape it, and tabs too. */
static void write_harmlessly(FILE *stream, const char *text, const char *newline) {
    clear_passing_line();
    const char *unwritten = text;
    while (*text) {
        uint32_t code = 0;
        size_t length = decode_utf8(text, &code);
        if (length > 0 && (!is_control(code) || (code == '\t' && newline))) {
            text += length;
            continue;
        }
        (void)fwrite(unwritten, 1, (size_t)(text - unwritten), stream);
        if (length == 0) {
            (void)fputs(REPLACEMENT_CHARACTER, stream);
        } else {
            (void)fputs(code == '\n' && newline ? newline : escape_of(code).text, stream);
        }
        text += length > 0 ? length : 1;
        unwritten = text;
    }
    (void)fputs(unwritten, stream);
    if (stream == stdout && ferror(stdout) && first_output_error == 0) {
        first_output_error = errno;
    }
}

/* A message needs no memory, since it may be about the lack of that. */
__attribute__((format(printf, 3, 0))) static void print_list(FILE *stream, const char *newline,
                                                             const char *format, va_list values) {
    char usual[8192];
    va_list copy;
    va_copy(copy, values);
    int length = vsnprintf(usual, sizeof usual, format, copy);
    va_end(copy);
    if (length < (int)sizeof usual) {
        write_harmlessly(stream, length > 0 ? usual : "", newline);
        return;
    }
    char *text = allocate((size_t)length + 1, 1);
    (void)vsnprintf(text, (size_t)length + 1, format, values);
    write_harmlessly(stream, text, newline);
    free(text);
}

void print(const char *format, ...) {
    va_list values;
    va_start(values, format);
    print_list(stdout, "\n", format, values);
    va_end(values);
}

void print_to(FILE *stream, const char *format, ...) {
    va_list values;
    va_start(values, format);
    print_list(stream, "\n", format, values);
    va_end(values);
}

void print_name(FILE *stream, const char *before, const char *name) {
    write_harmlessly(stream, before, "\n");
    write_harmlessly(stream, name, NULL);
}

int flush_output(void) {
    if (fflush(stdout) != 0 && first_output_error == 0) {
        first_output_error = errno;
    }
    return first_output_error;
}

void divert_output(void) {
    (void)flush_output();
    true_output = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0);
    if (true_output >= 0) {
        (void)dup2(STDERR_FILENO, STDOUT_FILENO);
    }
}

void restore_output(void) {
    if (true_output >= 0) {
        (void)fflush(stdout);
        clearerr(stdout);
        (void)dup2(true_output, STDOUT_FILENO);
        close(true_output);
        true_output = -1;
    }
}

void notice(const char *format, ...) {
    va_list values;
    va_start(values, format);
    print_to(stderr, "throng: ");
    print_list(stderr, "\n  ", format, values);
    print_to(stderr, "\n");
    va_end(values);
}

void show_passing_line(const char *text) {
    (void)fprintf(stderr, "\r%-*s", passing_line_width, text);
    passing_line_width = (int)strlen(text);
}

void clear_passing_line(void) {
    if (passing_line_width > 0) {
        (void)fprintf(stderr, "\r%*s\r", passing_line_width, "");
        passing_line_width = 0;
    }
}

number_text grouped(uint64_t number) {
    char digits[24];
    int count = snprintf(digits, sizeof digits, "%" PRIu64, number);
    number_text result = {0};
    char *next = result.text;
    for (int i = 0; i < count; i++) {
        if (i > 0 && (count - i) % 3 == 0) {
            *next++ = ',';
        }
        *next++ = digits[i];
    }
    return result;
}

number_text three_digits(double number) {
    int places = number > 0 ? (int)fmax(0, fmin(6, 2 - floor(log10(number)))) : 0;
    number_text result;
    (void)snprintf(result.text, sizeof result.text, "%.*f", places, number);
    return result;
}

number_text abbreviated(double number) {
    static const char *const suffixes[] = {"", "k", "M", "G"};
    size_t thousands = 0;
    while (number >= 999.5 && thousands < 3) {
        number /= 1000;
        thousands++;
    }
    number_text result;
    (void)snprintf(result.text, sizeof result.text, "%.24s%s", three_digits(number).text,
                   suffixes[thousands]);
    return result;
}

const char *plural(uint64_t count) {
    return count == 1 ? "" : "s";
}

void *allocate(size_t count, size_t size) {
    void *memory = calloc(count > 0 ? count : 1, size);
    if (!memory) {
        (void)fputs("throng: out of memory\n", stderr);
        exit(STATUS_FAILED);
    }
    return memory;
}
