package weft.source.extrap;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.io.Reader;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.input.BoundedReader;
import weft.source.InputFile;

/** Which of Extra-P's inputs a file is. */
enum Dialect {
  /** JSON Lines or Talpas. */
  LINES,
  /** The objects of JSON Lines, indented or in a list. */
  SPREAD,
  DOCUMENT,
  /** A document in a ZIP archive, with the statistics of each point. */
  EXPERIMENT,
  /** An experiment of Extra-P 3. */
  LEGACY,
  TEXT;

  // Bounds the time spent on another program's JSON.
  private static final int SEARCHED_CHARS = 1 << 26;
  private static final int SAMPLED_LINES = 100;
  private static final int ZIP_NAME_AT = 30;
  private static final Pattern OPENING =
      Pattern.compile(
          "\\s*(PARAMETER|POINTS|REGION|METRIC)\\s|\\s*\\{.*\"(params|value)\"|\\s*\\{\\s*\"parameters\"");

  static Optional<Dialect> of(InputFile file) {
    String head = file.headText().stripLeading();
    if (head.indexOf('\0') >= 0) {
      String bytes = new String(file.head(), StandardCharsets.ISO_8859_1);
      if (bytes.startsWith(LegacyReader.MAGIC, LegacyReader.MAGIC_AT)) {
        return Optional.of(LEGACY);
      }
      return Optional.of(EXPERIMENT)
          .filter(
              zip -> bytes.startsWith("PK") && bytes.startsWith("experiment.json", ZIP_NAME_AT));
    }
    List<String> lines = sample(file);
    if (lines.stream().limit(1).anyMatch(Dialect::isRecord)) {
      return Optional.of(LINES);
    }
    if (Stream.of("{", "[", "/", "#").anyMatch(head::startsWith)) {
      Optional<Dialect> json = ofJson(file);
      if (json.isPresent()) {
        return json;
      }
    }
    return isText(lines) ? Optional.of(TEXT) : Optional.of(LINES).filter(d -> areRecords(lines));
  }

  /** Whether the file starts as one of the dialects does, whatever follows. */
  static boolean opens(InputFile file) {
    return OPENING.matcher(file.headText()).lookingAt();
  }

  /** The first lines that are neither empty nor comments. */
  private static List<String> sample(InputFile file) {
    List<String> sample = new ArrayList<>();
    try (Lines lines = new Lines(file)) {
      long chars = 0;
      for (String line = lines.next(); line != null; line = lines.next()) {
        if (!line.isEmpty() && !line.startsWith("#")) {
          sample.add(line);
        }
        chars += line.length() + 1;
        if (sample.size() == SAMPLED_LINES || chars > 1 << 20) {
          break;
        }
      }
    } catch (IOException cutOff) {
      return sample;
    }
    return sample;
  }

  /** Below a title, all must fit the format, or a manual that quotes it would be taken for it. */
  private static boolean isText(List<String> lines) {
    List<String> words = lines.stream().map(TextReader::keyword).toList();
    int start = words.indexOf("PARAMETER");
    if (start < 0 || !(words.contains("POINTS") || words.contains("DATA"))) {
      return false;
    }
    List<String> rest = words.subList(start, words.size());
    long fitting = rest.stream().filter(TextReader.KEYWORDS::contains).count();
    return start == 0 ? 2 * fitting > rest.size() : fitting == rest.size();
  }

  /** Records below a banner or a damaged first line. */
  private static boolean areRecords(List<String> lines) {
    List<String> rest = lines.stream().dropWhile(line -> !isRecord(line)).toList();
    return rest.size() > 1
        && !rest.contains("```")
        && 4 * rest.stream().filter(Dialect::isRecord).count() >= 3L * rest.size();
  }

  private static boolean isRecord(String line) {
    if (!line.startsWith("{") || !line.contains("\"param")) {
      return false;
    }
    Map<String, JsonToken> keys = new HashMap<>();
    try (JsonParser in = Json.FACTORY.createParser(RecordReader.withCommas(line))) {
      in.nextToken();
      Json.members(in, key -> keys.put(key, in.currentToken()));
    } catch (IOException malformed) {
      return false;
    }
    return isRecord(keys);
  }

  private static boolean isRecord(Map<String, JsonToken> keys) {
    return keys.containsKey("value")
        && (keys.get("params") == JsonToken.START_OBJECT
            || (keys.get("parameters") == JsonToken.START_OBJECT && keys.containsKey("callpath")));
  }

  private static Optional<Dialect> ofJson(InputFile file) {
    Map<String, JsonToken> keys = new HashMap<>();
    try (Reader text = new BoundedReader(file.openText(), SEARCHED_CHARS);
        JsonParser in = Json.FACTORY.createParser(text)) {
      boolean list = in.nextToken() == JsonToken.START_ARRAY;
      if ((list ? in.nextToken() : in.currentToken()) != JsonToken.START_OBJECT) {
        return Optional.empty();
      }
      for (String key = in.nextFieldName(); key != null; key = in.nextFieldName()) {
        keys.put(key, in.nextToken());
        if (!list && isDocument(keys)) {
          return Optional.of(DOCUMENT);
        }
        in.skipChildren();
      }
      return Optional.of(SPREAD).filter(spread -> isRecord(keys));
    } catch (IOException cutOff) {
      return Optional.of(DOCUMENT).filter(document -> keys.containsKey("measurements"));
    }
  }

  private static boolean isDocument(Map<String, JsonToken> keys) {
    return keys.containsKey("callpaths")
        ? keys.containsKey("coordinates") || keys.containsKey("measurements")
        : keys.get("parameters") == JsonToken.START_ARRAY
            && keys.get("measurements") == JsonToken.START_OBJECT;
  }
}
