package weft.learn;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import weft.WeftException;

/**
 * Sets of boosted trees, whose odds are averaged, and perhaps a lookup table, whose probability is
 * averaged with theirs. Reasons are those of the trees. It is immutable.
 */
public final class Model {
  private static final int MAX_REASONS = 3;
  private static final double LEAST_REASON = 0.005;
  private static final int BATCH_ROWS = 20_000;

  private final List<Encoding> encodings;
  private final double cutoff;
  private final List<byte[]> trees;
  private final @Nullable LookupTable lookup;

  /**
   * A row's value that moved its probability.
   *
   * @param value empty if it is missing
   * @param logOdds what the value adds to the natural logarithm of the odds
   */
  public record Reason(String feature, String value, double logOdds) {
    @Override
    public String toString() {
      String what = value.isEmpty() ? "no " + feature : feature + "=" + value;
      return String.format(Locale.ROOT, "%s (%+.2f)", what, logOdds);
    }
  }

  /** With the values that moved the probability most, up or down. */
  public record Answer(double probability, List<Reason> reasons) {}

  Model(List<Encoding> encodings, double cutoff, List<byte[]> trees, @Nullable LookupTable lookup) {
    this.encodings = encodings;
    this.cutoff = cutoff;
    this.trees = trees;
    this.lookup = lookup;
  }

  /** Learns from all examples. The split only serves to choose settings. */
  public static Model train(Examples examples, Split split) {
    return new Trainer(examples, split).train(examples.rows());
  }

  /** The features that it needs. */
  public List<Encoding> features() {
    return encodings;
  }

  /** The probability from which its answer counts as yes. */
  public double cutoff() {
    return cutoff;
  }

  /** One for each row. Features are found by name, and others are ignored. */
  public List<Answer> answer(List<Feature> given) {
    List<Feature> features = encodings.stream().map(encoding -> find(encoding, given)).toList();
    int size = features.get(0).size();
    List<Answer> answers = new ArrayList<>(size);
    for (int from = 0; from < size; from += BATCH_ROWS) {
      int[] rows = IntStream.range(from, Math.min(size, from + BATCH_ROWS)).toArray();
      float[] probabilities = probabilities(features, rows);
      float[][] contributions = contributions(features, rows);
      for (int i = 0; i < rows.length; i++) {
        answers.add(new Answer(probabilities[i], reasons(features, rows[i], contributions[i])));
      }
    }
    return answers;
  }

  float[] probabilities(List<Feature> features, int[] rows) {
    float[][] logOdds = mean(features, rows, Trees::logOdds);
    float[] past = lookup == null ? null : lookup.probabilities(features, rows);
    float[] probabilities = new float[rows.length];
    for (int i = 0; i < rows.length; i++) {
      float ofTrees = (float) (1 / (1 + StrictMath.exp(-logOdds[i][0])));
      probabilities[i] = past == null ? ofTrees : (ofTrees + past[i]) / 2;
    }
    return probabilities;
  }

  float[][] contributions(List<Feature> features, int[] rows) {
    return mean(features, rows, Trees::contributions);
  }

  /** Each set as XGBoost's JSON. */
  List<byte[]> trees() {
    return trees;
  }

  @Nullable LookupTable lookup() {
    return lookup;
  }

  private float[][] mean(
      List<Feature> features, int[] rows, BiFunction<Trees, Trees.Matrix, float[][]> ask) {
    float[][] mean = new float[rows.length][];
    try (Trees.Matrix matrix = new Trees.Matrix(encodings, features, rows)) {
      for (byte[] json : trees) {
        try (Trees loaded = Trees.read(json)) {
          float[][] values = ask.apply(loaded, matrix);
          for (int i = 0; i < rows.length; i++) {
            mean[i] = mean[i] == null ? new float[values[i].length] : mean[i];
            for (int column = 0; column < values[i].length; column++) {
              mean[i][column] += values[i][column] / trees.size();
            }
          }
        }
      }
    }
    return mean;
  }

  private static Feature find(Encoding wanted, List<Feature> given) {
    return given.stream()
        .filter(feature -> feature.name().equals(wanted.name()))
        .filter(feature -> (feature instanceof Feature.Numbers) == wanted.isNumeric())
        .findFirst()
        .orElseThrow(
            () ->
                new WeftException(
                    "the model needs the feature %s, which the input lacks; train it again"
                        .formatted(wanted.name())));
  }

  private static List<Reason> reasons(List<Feature> features, int row, float[] contributions) {
    return IntStream.range(0, features.size())
        .filter(i -> Math.abs(contributions[i]) >= LEAST_REASON)
        .boxed()
        .sorted(Comparator.comparingDouble(i -> -Math.abs(contributions[i])))
        .limit(MAX_REASONS)
        .map(i -> new Reason(features.get(i).name(), features.get(i).text(row), contributions[i]))
        .toList();
  }
}
