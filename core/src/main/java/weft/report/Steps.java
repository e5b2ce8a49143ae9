package weft.report;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;

/**
 * A value for each bin, with equal neighbours stored once: a counter's reading often lasts for many
 * bins. {@code values[i]} holds for {@code lengths[i]} bins.
 */
@SuppressWarnings("ArrayRecordComponent") // Only serialised.
record Steps(int[] lengths, double[] values) {
  static Steps of(double[] byBin) {
    IntArrayList lengths = new IntArrayList();
    DoubleArrayList values = new DoubleArrayList();
    int start = 0;
    for (int bin = 1; bin <= byBin.length; bin++) {
      // As floats, so that rounding noise makes no step.
      if (bin == byBin.length || Float.compare((float) byBin[bin], (float) byBin[start]) != 0) {
        lengths.add(bin - start);
        values.add(byBin[start]);
        start = bin;
      }
    }
    return new Steps(lengths.toIntArray(), values.toDoubleArray());
  }
}
