import java.nio.file.Path;
import java.util.List;
import weft.campaign.Plan;
import weft.campaign.SiteFiles;
import weft.campaign.Truth;
import weft.exposure.Cost;
import weft.exposure.Exposure;
import weft.exposure.Standing;
import weft.exposure.Trait;
import weft.exposure.Who;
import weft.fabric.FatTree;
import weft.run.Dataset;

/** Looks for the planted aggressor in the files of many campaigns. Arguments: SEEDS DAYS. */
public class Seeds {
  public static void main(String[] args) {
    int seeds = Integer.parseInt(args[0]);
    int days = Integer.parseInt(args[1]);
    Plan plan = Plan.usual(FatTree.parse(Plan.FABRIC));
    int first = 0, named = 0, others = 0, mostEvents = 0, costly = 0;
    for (int seed = 1; seed <= seeds; seed++) {
      Path folder = Path.of("campaign");
      Truth truth = SiteFiles.write(plan.with(seed, days), folder, true);
      try (Dataset data = Dataset.open(folder)) {
        Exposure exposure = Exposure.of(data, Exposure.CONGESTION);
        List<Standing> apps = Who.by(Trait.APP, exposure);
        String planted = truth.aggressor().name();
        Standing found = apps.stream().filter(app -> app.name().equals(planted)).findAny().get();
        if (apps.get(0) != found) {
          System.out.printf("seed %d: planted %s%n  but first is %s%n", seed, found, apps.get(0));
        }
        first += apps.get(0) == found ? 1 : 0;
        named += found.suspect() ? 1 : 0;
        others += apps.stream().anyMatch(app -> app != found && app.suspect()) ? 1 : 0;
        mostEvents += apps.stream().allMatch(app -> app.events() <= found.events()) ? 1 : 0;
        costly += Cost.of(exposure).stream().limit(1).anyMatch(all -> all.ratio().low() > 1) ? 1 : 0;
      }
    }
    System.out.printf(
        "Of %d campaigns of %d days, the aggressor ranks first in %d (by events met: %d), and is a"
            + " suspect in %d. Another application is a suspect in %d. A cost shows in %d.%n",
        seeds, days, first, mostEvents, named, others, costly);
    System.exit(first == seeds ? 0 : 1);
  }
}
