package weft.cli;

import picocli.CommandLine.Command;

@Command(
    name = "archive",
    header = "Keep a whole centre's files in one archive, read on Spark.",
    description = {
      "Example: weft archive import /var/log/fabric /darshan-logs -o site.archive",
      "",
      "An archive has a run's tables, partitioned by day. 'weft sql' and 'weft events' read it as"
          + " it is. Only its import needs Spark."
    },
    subcommands = {ArchiveImportCommand.class, ArchiveSummarizeCommand.class})
final class ArchiveCommand {}
