import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.codegen.docgen.manpage.ManPageGenerator;
import weft.cli.Main;

/**
 * Writes the man pages as AsciiDoc into a folder that holds {@code weft-exec.txt}, that program's
 * help, and the completion for bash and zsh into a file.
 */
public final class Manuals {
  private static final String EXEC_PAGE =
      """
      = weft-exec(1)
      :doctype: manpage
      :manmanual: Weft Manual
      :mansource: %s

      == Name

      weft-exec - Record a job from inside its launch line.

      == Description

      ....
      %s....
      """;

  public static void main(String[] args) throws IOException {
    Path pages = Path.of(args[0]);
    CommandLine weft = Main.complete();
    Files.writeString(Path.of(args[1]), AutoComplete.bash("weft", weft));
    CommandSpec spec = weft.getCommandSpec();
    spec.usageMessage().header("Show what the network and the storage did to an HPC job.");
    if (ManPageGenerator.generateManPage(pages.toFile(), null, new boolean[0], true, spec) != 0) {
      throw new IOException("cannot write the man pages into " + pages);
    }
    try (DirectoryStream<Path> generated = Files.newDirectoryStream(pages, "*.adoc")) {
      for (Path page : generated) {
        // AsciiDoc would set the "--" before a job's command as a dash.
        Files.writeString(page, Files.readString(page).replace(" -- ", " ++--++ "));
      }
    }
    Files.writeString(
        pages.resolve("weft-exec.adoc"),
        EXEC_PAGE.formatted(spec.version()[0], Files.readString(pages.resolve("weft-exec.txt"))));
  }
}
