/* Numbers in state files read back exactly. */
#include "output/decimal.h"
#include "support/testing.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char *written(double number, precision needed) {
    static char text[DECIMAL_ROOM + 1];
    *write_decimal(text, number, needed) = '\0';
    return text;
}

static void check_reads_back(double number) {
    double exact = strtod(written(number, PRECISION_DOUBLE), NULL);
    assert_memory_equal(&exact, &number, sizeof number);

    double brief = strtod(written(number, PRECISION_FLOAT), NULL);
    bool is_float = fabs(number) <= FLT_MAX && (float)number == number;
    double loaded = is_float ? (float)brief : brief;
    assert_memory_equal(&loaded, &number, sizeof number);
}

TEST(plain_numbers_look_plain) {
    assert_string_equal(written(0, PRECISION_FLOAT), "0");
    assert_string_equal(written(-0.0, PRECISION_FLOAT), "-0");
    assert_string_equal(written(1200, PRECISION_FLOAT), "1200");
    assert_string_equal(written(0.3f, PRECISION_FLOAT), "0.3");
    assert_string_equal(written(-0.00125f, PRECISION_FLOAT), "-0.00125");
    assert_string_equal(written(0.3, PRECISION_DOUBLE), "0.3");
    assert_string_equal(written(5268000.25, PRECISION_DOUBLE), "5268000.25");
    assert_string_equal(written(0.3f, PRECISION_DOUBLE), "0.30000001192092896");
    assert_string_equal(written(-INFINITY, PRECISION_FLOAT), "-inf");
    assert_string_equal(written(NAN, PRECISION_FLOAT), "nan");
}

TEST(integers_have_every_digit) {
    char text[DECIMAL_ROOM + 1];
    *write_integer(text, 0) = '\0';
    assert_string_equal(text, "0");
    *write_integer(text, UINT64_MAX) = '\0';
    assert_string_equal(text, "18446744073709551615");
}

TEST(numbers_beside_every_power_of_two_read_back) {
    for (int exponent = DBL_MIN_EXP - DBL_MANT_DIG; exponent < DBL_MAX_EXP; exponent++) {
        double power = ldexp(1, exponent);
        check_reads_back(power);
        check_reads_back(-nextafter(power, 0));
        if (power <= FLT_MAX) {
            check_reads_back(nextafterf((float)power, 0));
            check_reads_back(nextafterf((float)power, INFINITY));
        }
    }
}

TEST(random_numbers_read_back) {
    uint64_t seed = 1;
    for (int i = 0; i < 200000; i++) {
        double number = random_between(&seed, -1, 1) * pow(10, random_between(&seed, -25, 20));
        check_reads_back(number);
        check_reads_back((float)number);
        check_reads_back(round(number * 1e4) / 1e4);
        assert_true(strlen(written((float)random_between(&seed, 1, 1e6), PRECISION_FLOAT)) <= 10);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(plain_numbers_look_plain),
        cmocka_unit_test(integers_have_every_digit),
        cmocka_unit_test(numbers_beside_every_power_of_two_read_back),
        cmocka_unit_test(random_numbers_read_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
