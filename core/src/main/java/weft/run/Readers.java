package weft.run;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import weft.WeftException;
import weft.parquet.Stamp;
import weft.source.InputFile;
import weft.source.LogHints;
import weft.source.Source;
import weft.source.SourceFormat;
import weft.table.Id;
import weft.table.Table;

/** The steps of {@link Importer} one by one, for an import that is spread over machines. */
public final class Readers {
  private final Formats formats;
  private final @Nullable SourceFormat forced;

  /** A source, and the name of its format. */
  public record Named(String format, Source source) {}

  /** What a source gave. Its ids count from 0, and are below these. */
  public record Read(
      Map<Table, List<Path>> parts, int endpointIds, int communicatorIds, List<String> warnings) {}

  /** Every file is read as {@code format}, if one is given. */
  public Readers(@Nullable String format, LogHints hints) {
    formats = new Formats(hints);
    forced = format == null ? null : formats.named(format);
  }

  public boolean recognizes(InputFile file) {
    return formats.recognize(file).isPresent();
  }

  /** Fails for a file in no format. */
  public SourceFormat formatOf(InputFile file) {
    if (forced != null) {
      return forced;
    }
    return formats
        .recognize(file)
        .orElseThrow(
            () ->
                new WeftException(
                    formats
                        .nearMiss(file)
                        .orElse(file.name() + " is in no format that Weft knows")));
  }

  /** Groups files, which are given by the names of their formats. */
  public List<Named> sources(Map<String, List<InputFile>> files) {
    Map<SourceFormat, List<InputFile>> byFormat = new LinkedHashMap<>();
    files.forEach((format, ofFormat) -> byFormat.put(formats.named(format), ofFormat));
    return Importer.sources(byFormat).stream()
        .map(found -> new Named(found.format(), found.source()))
        .toList();
  }

  /** Writes a source's parts below {@code folder}, with {@code id} as their {@code source_id}. */
  public static Read read(Source source, Path folder, String run, int id) {
    Set<String> warnings = new LinkedHashSet<>();
    PartSink sink = new PartSink(folder, new Stamp(run, id, Map.of()), warnings::add);
    Map<Table, List<Path>> parts = new EnumMap<>(Table.class);
    try {
      Importer.read(source, sink);
      sink.finish()
          .forEach(
              (table, names) ->
                  parts.put(
                      table, names.stream().map(folder.resolve(table.label())::resolve).toList()));
    } finally {
      sink.abandon();
    }
    return new Read(
        parts,
        sink.ids(Id.Space.ENDPOINT),
        sink.ids(Id.Space.COMMUNICATOR),
        new ArrayList<>(warnings));
  }
}
