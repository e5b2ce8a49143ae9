package weft.learn;

import java.net.URI;
import java.nio.file.Path;
import ml.dmlc.xgboost4j.java.XGBoost;
import org.apache.commons.lang3.reflect.FieldUtils;

/**
 * XGBoost copies its native library to the temporary folder, where a site may let no code run.
 * Weft's build therefore takes the library out of the jar, and puts it beside it.
 */
final class XgboostLibrary {
  private static final String LOADER = "ml.dmlc.xgboost4j.java.NativeLibLoader";

  private static boolean pending = XGBoost.class.getResource("/lib/linux/") == null;

  private XgboostLibrary() {}

  /** Leaves a jar that still has the library to load it by itself. */
  static synchronized void load() {
    if (!pending) {
      return;
    }
    URI jar = URI.create(XGBoost.class.getProtectionDomain().getCodeSource().getLocation() + "");
    System.load(Path.of(jar).resolveSibling("libxgboost4j.so").toString());
    try {
      // XGBoost has no setting for a library that is loaded already.
      FieldUtils.writeDeclaredStaticField(Class.forName(LOADER), "initialized", true, true);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("this version of XGBoost loads its library in another way", e);
    }
    pending = false;
  }
}
