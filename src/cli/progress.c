#include "cli/progress.h"

#include "cli/report.h"
#include "support/clock.h"

#include <math.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#define REDRAW_SECONDS 0.1
#define MEMORY_SECONDS 5.0

static const char full_bar[] = "##############################";

static int terminal_width(void) {
    struct winsize size = {0};
    return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

static number_text time_left(double seconds) {
    number_text result = {0};
    int whole = (int)ceil(fmin(seconds, 1e9));
    if (whole < 60) {
        (void)snprintf(result.text, sizeof result.text, "%d s left", whole);
    } else if (whole < 3600) {
        (void)snprintf(result.text, sizeof result.text, "%d min %02d s left", whole / 60,
                       whole % 60);
    } else {
        (void)snprintf(result.text, sizeof result.text, "%d h %02d min left", whole / 3600,
                       whole / 60 % 60);
    }
    return result;
}

/* Both return the fraction that is done. */
static double describe_steps(const progress *bar, char *text, size_t size) {
    number_text left = {0};
    if (bar->done > 0) {
        left = time_left((double)(bar->total - bar->done) * bar->seconds_per_step);
    }
    (void)snprintf(text, size, "step %s of %s  %s", grouped(bar->done).text,
                   grouped(bar->total).text, left.text);
    return (double)bar->done / (double)bar->total;
}

static double describe_crowd(const progress *bar, char *text, size_t size) {
    uint64_t everyone = bar->exited + bar->present;
    (void)snprintf(text, size, "%s of %s out after %.1f s", grouped(bar->exited).text,
                   grouped(everyone).text, bar->time);
    return everyone > 0 ? (double)bar->exited / (double)everyone : 0;
}

static void draw(const progress *bar) {
    char figures[128];
    double fraction = bar->total == UINT64_MAX ? describe_crowd(bar, figures, sizeof figures)
                                               : describe_steps(bar, figures, sizeof figures);

    /* A line that wraps could not be drawn over. */
    int columns = terminal_width() - 1;
    int width = (int)fmin(sizeof full_bar - 1, fmax(columns - 55, 5));
    char line[192];
    (void)snprintf(line, sizeof line, "[%-*.*s] %3d%%  %s", width, (int)(fraction * width),
                   full_bar, (int)(100 * fraction), figures);
    if ((size_t)columns < strlen(line)) {
        line[columns] = '\0';
    }
    show_passing_line(line);
}

progress progress_begin(uint64_t total_steps) {
    double now = clock_seconds();
    progress bar = {.visible = total_steps > 0 && isatty(STDERR_FILENO),
                    .total = total_steps,
                    .began = now,
                    .drawn = now};
    if (bar.visible && total_steps < UINT64_MAX) {
        draw(&bar);
    }
    return bar;
}

void progress_update(progress *bar, uint64_t done) {
    if (!bar->visible || done <= bar->done) {
        return;
    }
    double now = clock_seconds();
    double interval = now - bar->drawn;
    if (interval < REDRAW_SECONDS && done < bar->total) {
        return;
    }
    double latest = interval / (double)(done - bar->done);
    double weight = fmin(1, interval / fmin(now - bar->began, MEMORY_SECONDS));
    bar->seconds_per_step += weight * (latest - bar->seconds_per_step);
    bar->done = done;
    bar->drawn = now;
    draw(bar);
}

void progress_set_crowd(progress *bar, uint64_t exited, uint64_t present, double time) {
    bar->exited = exited;
    bar->present = present;
    bar->time = time;
}
