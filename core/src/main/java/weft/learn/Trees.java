package weft.learn;

import java.io.IOException;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.logging.Level;
import java.util.logging.Logger;
import ml.dmlc.xgboost4j.java.Booster;
import ml.dmlc.xgboost4j.java.ConfigContext;
import ml.dmlc.xgboost4j.java.DMatrix;
import ml.dmlc.xgboost4j.java.XGBoost;
import ml.dmlc.xgboost4j.java.XGBoostError;
import org.apache.commons.lang3.exception.ExceptionUtils;
import weft.WeftException;

/**
 * Boosted trees in XGBoost's native memory; no other class calls that library. Each uses one
 * thread, so that its sums, and with them its trees, are the same on any number of cores.
 */
final class Trees implements AutoCloseable {
  private static final int ROUNDS = 100;
  // Held, since a logger that is collected forgets its level.
  private static final Logger LIBRARY_LOG = Logger.getLogger("ml.dmlc");
  private static final Map<String, Object> QUIET = Map.of("nthread", 1, "verbosity", 0);
  private static final Map<String, Object> SETTINGS =
      Map.of(
          "objective",
          "binary:logistic",
          "tree_method",
          "hist",
          "eta",
          0.1,
          // One category against the rest: a free partition of many learns their noise.
          "max_cat_to_onehot",
          Integer.MAX_VALUE);

  static {
    LIBRARY_LOG.setLevel(Level.OFF);
  }

  private final Booster booster;

  /** {@code leafWeight} is the least sum of p(1 - p) over a leaf's rows. */
  record Shape(int depth, double leafWeight) {}

  private interface Call<T> {
    T run() throws XGBoostError, IOException;
  }

  /** Encoded rows in native memory. */
  static final class Matrix implements AutoCloseable {
    private final DMatrix cells;

    Matrix(List<Encoding> encodings, List<Feature> features, int[] rows) {
      float[] values = Encoding.matrix(encodings, features, rows);
      String[] types =
          encodings.stream().map(e -> e.isNumeric() ? "q" : "c").toArray(String[]::new);
      cells =
          call(
              () -> {
                DMatrix matrix = new DMatrix(values, rows.length, types.length, Float.NaN);
                matrix.setFeatureTypes(types);
                return matrix;
              });
    }

    @Override
    public void close() {
      cells.dispose();
    }
  }

  private Trees(Booster booster) {
    this.booster = booster;
  }

  /** {@code rows} are those of the matrix. */
  static Trees grow(Matrix training, int[] rows, BitSet labels, Shape shape) {
    float[] answers = new float[rows.length];
    int positives = 0;
    for (int i = 0; i < rows.length; i++) {
      answers[i] = labels.get(rows[i]) ? 1 : 0;
      positives += (int) answers[i];
    }
    Map<String, Object> settings = new HashMap<>(SETTINGS);
    settings.putAll(QUIET);
    settings.put("max_depth", shape.depth);
    settings.put("min_child_weight", shape.leafWeight);
    settings.put("base_score", (positives + 0.5) / (rows.length + 1));
    return call(
        () -> {
          training.cells.setLabel(answers);
          return new Trees(XGBoost.train(training.cells, settings, ROUNDS, Map.of(), null, null));
        });
  }

  static Trees read(byte[] json) {
    return call(
        () -> {
          Booster booster = XGBoost.loadModel(json);
          booster.setParams(QUIET);
          return new Trees(booster);
        });
  }

  /** By row, in a column of its own, the logarithm of the odds. */
  float[][] logOdds(Matrix rows) {
    return call(() -> booster.predict(rows.cells, true));
  }

  /** By row and feature, what it adds to the logarithm of the odds (its SHAP value). */
  float[][] contributions(Matrix rows) {
    return call(() -> booster.predictContrib(rows.cells, 0));
  }

  byte[] json() {
    return call(() -> booster.toByteArray("json"));
  }

  @Override
  public void close() {
    booster.dispose();
  }

  private static <T> T call(Call<T> call) {
    try {
      XgboostLibrary.load();
      // Outside a booster, as in filling a matrix, it would start a thread for each core.
      try (ConfigContext context = new ConfigContext()) {
        context.setConfigs(QUIET);
        return call.run();
      }
    } catch (XGBoostError | IOException e) {
      String reason = String.valueOf(e.getMessage()).lines().findFirst().orElse("");
      throw new WeftException("XGBoost failed: " + reason, e);
    } catch (LinkageError e) {
      throw new WeftException(
          "cannot load XGBoost's native library (%s); it needs libgomp.so.1, which comes with GCC"
              .formatted(ExceptionUtils.getRootCauseMessage(e)),
          e);
    }
  }
}
