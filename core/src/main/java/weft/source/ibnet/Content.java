package weft.source.ibnet;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import weft.source.InputFile;
import weft.source.Pasted;

/** What a file holds, told by a line near its start. Those that say the most come first. */
enum Content {
  NODE_BLOCKS(Discovery.NODE),
  PORT_LINES(Discovery.PORT_LINE),
  // What ibnetdiscover -s prints before either form.
  PROGRESS(Discovery.pattern("DR path .* -> (new|known) .*")),
  LINK_INFO(LinkInfo.LINE),
  TABLES(Tables.HEADER),
  NAMES(Discovery.pattern("0x(\\p{XDigit}{1,16})\\s+\"([^\"]*)\"\\s*(?:#.*)?"));

  final Pattern line;

  Content(Pattern line) {
    this.line = line;
  }

  static Optional<Content> of(InputFile file) {
    List<String> head = Pasted.plain(file.headText()).lines().map(String::strip).toList();
    return Arrays.stream(values())
        .filter(content -> head.stream().anyMatch(text -> content.line.matcher(text).matches()))
        .findFirst();
  }
}
