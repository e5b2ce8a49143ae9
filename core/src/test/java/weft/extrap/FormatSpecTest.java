package weft.extrap;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FormatSpecTest {
  /** The last column is what Python 3.11's {@code format} gives. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          0.0 | '' | 0.0
          -0.0 | '' | -0.0
          1e+16 | '' | 1e+16
          1000000000000000.0 | '' | 1000000000000000.0
          1e-05 | '' | 1e-05
          0.0001 | '' | 0.0001
          2e+23 | '' | 2e+23
          0.30000000000000004 | '' | 0.30000000000000004
          2.675 | .2E | 2.67E+00
          1.125 | .2E | 1.12E+00
          9.995e+99 | .2e | 1.00e+100
          99.99 | .2E | 1.00E+02
          0.0 | .2E | 0.00E+00
          NaN | .2E | NAN
          -Infinity | .2E | -INF
          2.5 | .0f | 2
          1234567.891 | ,.2f | 1,234,567.89
          -1.5 | 08.2f | -0001.50
          1.5 | *^+9.1f | **+1.5***
          100000.0 | g | 100000
          1000000.0 | g | 1e+06
          1.234e-05 | .3G | 1.23E-05
          123.0 | .3 | 1.23e+02
          12.0 | .3 | 12.0
          0.256 | .1% | 25.6%
          """)
  void spellsNumbersAsPythonDoes(double value, String spec, String expected) {
    assertThat(new FormatSpec(spec).of(value)).isEqualTo(expected);
  }
}
