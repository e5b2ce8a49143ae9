package weft.faults;

import java.time.LocalDate;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The events that share some {@link Key}s. Of {@code type}, {@code place}, {@code cabinet}, {@code
 * switchName} and {@code day}, only what those keys settle holds for all of them.
 *
 * @param place for a link, from the end with the most faults
 * @param count lines, and the increases of counters
 * @param stuck one of the counters is at its maximum, so {@code count} is a lower bound
 * @param stuckOnFaults one that counts faults is, and not only one that counts waiting
 * @param linkFaults the part of {@code count} that says a link is bad
 * @param byType the parts of {@code count}, the greatest first
 */
public record Count(
    String type,
    Place place,
    @Nullable String cabinet,
    @Nullable String switchName,
    LocalDate day,
    long count,
    long episodes,
    long firstNs,
    long lastNs,
    boolean stuck,
    boolean stuckOnFaults,
    long linkFaults,
    Map<String, Long> byType) {}
