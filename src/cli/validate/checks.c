#include "cli/validate/checks.h"

#include <inttypes.h>

#define ROW "%-22s %11s %11s %11s %9s %9s %9s\n"

static number_text error_text(double error) {
    number_text result;
    (void)snprintf(result.text, sizeof result.text, error == 0 ? "%.0f" : "%.1e", error);
    return result;
}

static void print_vector(const char *label, const double vector[3]) {
    print("  %-8s  (%.9g, %.9g, %.9g)\n", label, vector[0], vector[1], vector[2]);
}

static void print_failure(const throng_check *check) {
    print("\n%s first failed at step %" PRIu64 ", in the %s of agent %" PRIu64 ":\n", check->name,
          check->step, check->quantity, check->agent);
    print_vector("expected", check->expected);
    print_vector("found", check->found);
}

void print_checks(const throng_validation *validation) {
    print(ROW, "Check", "Compared", "Worst error", "Tolerance", "Boundary", "Undecided", "Failed");
    throng_check check = THRONG_INIT(throng_check);
    for (size_t i = 0; throng_validation_get_check(validation, i, &check); i++) {
        print(ROW, check.name, grouped(check.compared).text, error_text(check.worst_error).text,
              error_text(check.tolerance).text, grouped(check.on_boundary).text,
              grouped(check.undecided).text, grouped(check.failures).text);
    }
    for (size_t i = 0; throng_validation_get_check(validation, i, &check); i++) {
        if (check.failures > 0) {
            print_failure(&check);
        }
    }
}

static void add_case(cJSON *object, const throng_check *check) {
    json_add_integer(object, "step", check->step);
    json_add_integer(object, "agent", check->agent);
    cJSON_AddStringToObject(object, "quantity", check->quantity);
    cJSON_AddItemToObject(object, "expected", cJSON_CreateDoubleArray(check->expected, 3));
    cJSON_AddItemToObject(object, "found", cJSON_CreateDoubleArray(check->found, 3));
}

void add_checks(cJSON *array, const throng_validation *validation) {
    throng_check check = THRONG_INIT(throng_check);
    for (size_t i = 0; throng_validation_get_check(validation, i, &check); i++) {
        cJSON *object = json_append_object(array);
        cJSON_AddStringToObject(object, "name", check.name);
        json_add_integer(object, "compared", check.compared);
        cJSON_AddNumberToObject(object, "worst_error", check.worst_error);
        cJSON_AddNumberToObject(object, "tolerance", check.tolerance);
        json_add_integer(object, "on_boundary", check.on_boundary);
        json_add_integer(object, "undecided", check.undecided);
        json_add_integer(object, "failures", check.failures);
        if (check.failures > 0) {
            add_case(cJSON_AddObjectToObject(object, "first_failure"), &check);
        }
    }
}
