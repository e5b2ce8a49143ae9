package weft.source.recording;

import java.io.File;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import weft.source.recording.Definitions.Binary;
import weft.source.recording.Definitions.Module;

/**
 * Names return addresses: {@code solve (jacobi.c:41)} where the program has line numbers, {@code
 * solve (app+0x1a2b)} where it has only symbols, and else {@code app+0x1a2b}.
 */
final class Sites {
  private final Map<Binary, Map<Long, String>> names = new HashMap<>();

  void want(@Nullable Module module, long address) {
    if (module != null) {
      names
          .computeIfAbsent(module.binary(), binary -> new HashMap<>())
          .computeIfAbsent(
              offset(module, address),
              offset -> "%s+0x%x".formatted(new File(module.binary().path()).getName(), offset));
    }
  }

  /** Looks up all that were wanted, in the files that are still as they were. */
  void resolve() {
    names.forEach(
        (binary, sites) -> {
          if (isUnchanged(binary)) {
            Addr2Line.look(binary.path(), List.copyOf(sites.keySet()))
                .forEach(
                    (offset, place) ->
                        sites.computeIfPresent(offset, (key, raw) -> place.text(raw)));
          }
        });
  }

  @Nullable String name(@Nullable Module module, long address) {
    Map<Long, String> sites = module == null ? null : names.get(module.binary());
    return module == null || sites == null ? null : sites.get(offset(module, address));
  }

  /** Within the call instruction: the return address may belong to the next line. */
  private static long offset(Module module, long address) {
    return address - module.bias() - 1;
  }

  private static boolean isUnchanged(Binary binary) {
    File file = new File(binary.path());
    return file.isAbsolute()
        && file.isFile()
        && file.length() == binary.size()
        && TimeUnit.MILLISECONDS.toSeconds(file.lastModified()) == binary.modifiedS();
  }
}
