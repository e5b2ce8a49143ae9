package weft.simulate;

import java.nio.file.Path;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import weft.campaign.Plan;
import weft.topology.OpenFabric;

/**
 * A campaign as its TOML file gives it. Every key has a default; docs/campaigns.md lists them.
 *
 * @param warnings about the fabric, for the user
 */
public record CampaignFile(Plan plan, List<String> warnings) {
  private static final List<String> KEYS =
      List.of("fabric", "seed", "start", "days", "apps", "users", "load", "servers");
  private static final int MOST_USERS = 1000;
  private static final int FIRST_YEAR = 1971;
  private static final int LAST_YEAR = 2200;

  /** With no path, the defaults. A {@code fabric} overrides the file's. */
  public static CampaignFile read(@Nullable Path path, @Nullable OpenFabric fabric) {
    if (path == null) {
      OpenFabric opened = fabric == null ? usualFabric() : fabric;
      return new CampaignFile(Plan.usual(opened.fabric()), opened.warnings());
    }
    Section top = Section.read(new TextInput(path), "campaign", KEYS);
    OpenFabric opened =
        fabric != null
            ? fabric
            : top.get("fabric")
                .map(entry -> ScenarioFile.fabric(entry, path))
                .orElseGet(CampaignFile::usualFabric);
    Plan usual = Plan.usual(opened.fabric());
    int hosts = opened.fabric().hosts().size();
    Plan plan =
        new Plan(
            opened.fabric(),
            top.get("seed").map(Entry::whole).orElse(usual.seed()),
            top.get("start").map(CampaignFile::day).orElse(usual.firstDay()),
            top.get("days").map(entry -> entry.whole(1, Plan.MOST_DAYS)).orElse(usual.days()),
            top.get("apps").map(entry -> entry.whole(2, Plan.MOST_APPS)).orElse(usual.apps()),
            top.get("users").map(entry -> entry.whole(1, MOST_USERS)).orElse(usual.users()),
            top.get("load").map(CampaignFile::share).orElse(usual.load()),
            top.get("servers").map(entry -> entry.whole(0, hosts)).orElse(usual.servers()));
    return new CampaignFile(plan, opened.warnings());
  }

  private static OpenFabric usualFabric() {
    return OpenFabric.of(List.of(Plan.FABRIC));
  }

  private static LocalDate day(Entry entry) {
    String wayOut = Spelling.quoted(entry.text()) + " is not a day such as 2025-03-03";
    try {
      LocalDate day = LocalDate.parse(entry.text());
      if (day.getYear() < FIRST_YEAR || day.getYear() > LAST_YEAR) {
        throw entry.mistake(wayOut);
      }
      return day;
    } catch (DateTimeParseException e) {
      throw entry.mistake(wayOut);
    }
  }

  /** As 0.7 or "70%". */
  private static double share(Entry entry) {
    String number = entry.text().replaceFirst(" ?%$", "");
    double share = number.matches("\\d*\\.?\\d+") ? Double.parseDouble(number) : 0;
    share /= entry.text().endsWith("%") ? 100 : 1;
    if (share < 0.01 || share > 1) {
      throw entry.mistake("choose a share from 0.01 to 1, such as 0.7 or \"70%\"");
    }
    return share;
  }
}
