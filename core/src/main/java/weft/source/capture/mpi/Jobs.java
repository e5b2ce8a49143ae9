package weft.source.capture.mpi;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import weft.source.capture.transport.Address;
import weft.source.capture.transport.Service;

/**
 * Sorts MPI tracks into jobs. Tracks with a process in common are one job. Without the connection
 * setup that proves little, so parts that share an address are one job too, unless they disagree.
 */
final class Jobs {
  private static final int REMEMBERED_PER_ADDRESS = 8;
  private static final Comparator<Job> BY_START = Comparator.comparingLong(Job::startNs);

  private Jobs() {}

  /** In the order of their first messages. */
  static List<Job> of(List<Track> mpi) {
    List<Job> parts = connected(mpi);
    Map<Address, Deque<Job>> latest = new HashMap<>();
    for (Job part : parts) {
      List<Address> addresses = part.addresses().stream().sorted().toList();
      Job job = part;
      for (Address address : addresses) {
        job = mergeWithLatest(job, latest.computeIfAbsent(address, first -> new ArrayDeque<>()));
      }
    }
    return roots(parts);
  }

  /**
   * Every job has a rank 0, so a part without one, such as a pair that talks to nobody else, is put
   * with a job that ran at the time and lacks its ranks.
   */
  static List<Job> withStraysAdopted(List<Job> jobs) {
    List<Job> kept = new ArrayList<>(jobs.stream().filter(job -> job.ranks().contains(0)).toList());
    for (Job stray : jobs.stream().filter(job -> !job.ranks().contains(0)).toList()) {
      kept.stream()
          .map(Job::root)
          .filter(job -> (job.sharesIdWith(stray) || job.isContemporary(stray)) && job.mayBe(stray))
          .findFirst()
          .ifPresentOrElse(job -> job.merge(stray), () -> kept.add(stray));
    }
    return roots(kept);
  }

  private static Job mergeWithLatest(Job job, Deque<Job> latest) {
    for (Job earlier : latest) {
      if (earlier.root() == job) {
        return job;
      }
      if (earlier.root().mayBe(job)) {
        return earlier.root().merge(job);
      }
      // What ended before this began was followed by other jobs, if by anything.
      if (!earlier.root().isContemporary(job)) {
        break;
      }
    }
    latest.addFirst(job);
    if (latest.size() > REMEMBERED_PER_ADDRESS) {
      latest.removeLast();
    }
    return job;
  }

  private static List<Job> connected(List<Track> mpi) {
    Map<Peer, Job> jobOf = new HashMap<>();
    List<Job> parts = new ArrayList<>();
    for (Track track : mpi) {
      Reading verdict = track.verdict();
      if (verdict == null || isGreetingAlone(track, verdict)) {
        continue;
      }
      Job job = new Job(verdict.protocol());
      job.add(track);
      parts.add(job);
      for (Peer end : List.of(track.sender().root(), track.receiver().root())) {
        Job known = jobOf.putIfAbsent(end, job);
        if (known != null && known.root() != job) {
          job = known.root().merge(job);
        }
      }
    }
    return roots(parts);
  }

  /** A greeting may reach a queue pair number whose new owner has not been heard from yet. */
  private static boolean isGreetingAlone(Track track, Reading verdict) {
    return track.flow().service() == Service.UD && verdict.messages() == 0;
  }

  private static List<Job> roots(List<Job> parts) {
    Set<Job> roots = new LinkedHashSet<>();
    parts.forEach(part -> roots.add(part.root()));
    return roots.stream().sorted(BY_START).toList();
  }
}
