package weft.learn;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import weft.WeftException;

/** Trained trees, with all that is needed to ask them about new rows. It is immutable. */
public final class Model {
  private static final int MAX_REASONS = 3;
  private static final double LEAST_REASON = 0.005;
  private static final int BATCH_ROWS = 20_000;

  private final List<Encoding> encodings;
  private final double cutoff;
  private final byte[] trees;

  /**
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

  Model(List<Encoding> encodings, double cutoff, byte[] trees) {
    this.encodings = encodings;
    this.cutoff = cutoff;
    this.trees = trees;
  }

  /** Learns from all examples. The split only serves to choose settings. */
  public static Model train(Examples examples, Split split) {
    return train(examples, split, examples.rows());
  }

  static Model train(Examples examples, Split split, int[] rows) {
    Settings settings = Settings.choose(examples, split, rows);
    List<Encoding> encodings = encodings(examples, rows);
    try (Trees.Matrix matrix = new Trees.Matrix(encodings, examples.features(), rows);
        Trees trees = Trees.start(matrix, rows, examples.labels(), settings.depth())) {
      trees.grow(matrix, settings.rounds());
      return new Model(encodings, settings.cutoff(), trees.json());
    }
  }

  static List<Encoding> encodings(Examples examples, int[] rows) {
    return examples.features().stream().map(feature -> Encoding.learn(feature, rows)).toList();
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
    try (Trees loaded = Trees.read(trees);
        Trees.Matrix matrix = new Trees.Matrix(encodings, features, rows)) {
      return loaded.probabilities(matrix);
    }
  }

  float[][] contributions(List<Feature> features, int[] rows) {
    try (Trees loaded = Trees.read(trees);
        Trees.Matrix matrix = new Trees.Matrix(encodings, features, rows)) {
      return loaded.contributions(matrix);
    }
  }

  byte[] trees() {
    return trees;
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
