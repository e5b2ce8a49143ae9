package weft.campaign;

import it.unimi.dsi.fastutil.HashCommon;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Random;
import weft.WeftException;
import weft.fabric.Fabric;
import weft.units.Human;

/**
 * What a campaign is to hold. The seed decides the rest.
 *
 * @param load the share of the node hours that the submitted jobs ask for
 * @param servers how many of the fabric's last hosts serve storage, and run no job
 */
public record Plan(
    Fabric fabric,
    long seed,
    LocalDate firstDay,
    int days,
    int apps,
    int users,
    double load,
    int servers) {
  public static final String FABRIC = "fat-tree:radix=24,levels=2,taper=3";
  public static final int MOST_DAYS = 731;
  public static final int MOST_APPS = 20;
  static final long DAY_S = 86_400;

  private static final int FEWEST_HOSTS = 16;
  private static final int MOST_PORTS = 20_000;

  public Plan {
    if (fabric.hosts().size() - servers < FEWEST_HOSTS) {
      throw new WeftException(
          "a campaign needs %d hosts besides its servers, and the fabric has %s; use a larger one"
              .formatted(FEWEST_HOSTS, Human.count(Math.max(0, fabric.hosts().size() - servers))));
    }
    if (fabric.terminals().size() > MOST_PORTS) {
      throw new WeftException(
          "a campaign takes up to %s adapter ports, and the fabric has %s; use a smaller one"
              .formatted(Human.count(MOST_PORTS), Human.count(fabric.terminals().size())));
    }
  }

  /** Four weeks of a busy machine. */
  public static Plan usual(Fabric fabric) {
    int servers = Math.max(0, Math.min(8, (fabric.hosts().size() - FEWEST_HOSTS) / 8));
    return new Plan(fabric, 1, LocalDate.of(2025, 3, 3), 28, 10, 30, 0.7, servers);
  }

  public Plan with(long chosenSeed, int chosenDays) {
    return new Plan(fabric, chosenSeed, firstDay, chosenDays, apps, users, load, servers);
  }

  public List<String> serverHosts() {
    return fabric.hosts().subList(computeHosts().size(), fabric.hosts().size());
  }

  List<String> computeHosts() {
    return fabric.hosts().subList(0, fabric.hosts().size() - servers);
  }

  long startS() {
    return firstDay.atStartOfDay().toEpochSecond(ZoneOffset.UTC);
  }

  long endS() {
    return startS() + days * DAY_S;
  }

  /** A stream of chance for each purpose, so that a longer campaign plants the same things. */
  Chance chance(String purpose) {
    return new Chance(
        new Random(HashCommon.murmurHash3(HashCommon.murmurHash3(seed) + purpose.hashCode())));
  }
}
