package weft.cli;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import weft.cli.output.Field;
import weft.faults.Count;
import weft.faults.Flapping;
import weft.faults.Gaps;
import weft.faults.Key;
import weft.faults.Place;
import weft.faults.Precedence;
import weft.faults.Weibull;
import weft.units.Dates;
import weft.units.Human;

/** The columns of {@code weft events}. */
final class EventFields {
  private static final long NS_PER_S = 1_000_000_000L;

  private EventFields() {}

  /** A table leaves out the ends of a link, which its {@code link} column shows already. */
  static List<Field<Count>> counts(List<Key> keys, boolean table) {
    List<Field<Count>> fields = new ArrayList<>();
    keys.forEach(key -> fields.addAll(of(key)));
    fields.add(Field.count("count", Count::count));
    fields.add(Field.count("episodes", Count::episodes));
    fields.add(date("first", Count::firstNs));
    fields.add(date("last", Count::lastNs));
    fields.add(flag("stuck", Count::stuck));
    if (!keys.contains(Key.TYPE)) {
      fields.add(new Field<>("types", row -> types(row, String::valueOf), EventFields::readable));
    }
    if (keys.contains(Key.LINK) && !table) {
      fields.addAll(ends(Count::place));
    }
    Map<String, Field<Count>> byName = new LinkedHashMap<>();
    fields.forEach(field -> byName.putIfAbsent(field.name(), field));
    return List.copyOf(byName.values());
  }

  static List<Field<Gaps>> gaps() {
    return List.of(
        Field.plain("type", Gaps::type),
        Field.count("gaps", Gaps::gaps),
        duration("mean", Gaps::meanSeconds),
        duration("median", Gaps::medianSeconds),
        Field.number("shape", fitted(Weibull::shape), Human::number),
        duration("scale", fitted(Weibull::scaleSeconds)),
        Field.number("shape_low", fitted(Weibull::shapeLow), Human::number),
        Field.number("shape_high", fitted(Weibull::shapeHigh), Human::number),
        Field.share("distance", fitted(Weibull::distance)));
  }

  static List<Field<Precedence>> precedence() {
    return List.of(
        Field.plain("type", Precedence::first),
        Field.plain("then", Precedence::then),
        Field.plain("scope", pair -> pair.sameNode() ? "node" : "anywhere"),
        Field.count("episodes", Precedence::episodes),
        Field.count("followed", Precedence::followed),
        Field.number("expected", Precedence::expected, Human::number),
        Field.number("lift", Precedence::lift, Human::number),
        flag("beyond_chance", Precedence::beyondChance));
  }

  static List<Field<Flapping>> flapping() {
    List<Field<Flapping>> fields = new ArrayList<>(ends(Flapping::place));
    fields.add(Field.count("downs", Flapping::downs));
    fields.add(Field.count("most_in_a_day", Flapping::mostInADay));
    fields.add(date("first", Flapping::firstNs));
    fields.add(date("last", Flapping::lastNs));
    return fields;
  }

  static List<Field<Place>> lost() {
    return ends(place -> place);
  }

  private static List<Field<Count>> of(Key key) {
    return switch (key) {
      case TYPE -> List.of(Field.plain("type", Count::type));
      case NODE -> List.of(Field.plain("node", row -> row.place().node()));
      case PORT -> ends(Count::place);
      case LINK -> List.of(Field.plain("link", row -> row.place().link()));
      case CABINET -> List.of(Field.plain("cabinet", Count::cabinet));
      case SWITCH -> List.of(Field.plain("switch", Count::switchName));
      case DAY -> List.of(Field.plain("day", row -> row.day().toString()));
    };
  }

  private static <T> List<Field<T>> ends(Function<T, Place> place) {
    return List.of(
        Field.plain("node", row -> place.apply(row).node()),
        Field.plain("port", row -> place.apply(row).port()),
        Field.plain("peer", row -> place.apply(row).peer()),
        Field.plain("peer_port", row -> place.apply(row).peerPort()));
  }

  private static String readable(Count row) {
    return types(row, Human::count);
  }

  private static String types(Count row, Function<Long, String> number) {
    return row.byType().entrySet().stream()
        .map(part -> part.getKey() + "=" + number.apply(part.getValue()))
        .collect(Collectors.joining(" "));
  }

  private static Function<Gaps, @Nullable Number> fitted(ToDoubleFunction<Weibull> part) {
    return gaps -> {
      Weibull fit = gaps.fit();
      return fit == null ? null : part.applyAsDouble(fit);
    };
  }

  private static Field<Gaps> duration(String name, Function<Gaps, @Nullable Number> seconds) {
    Field<Gaps> field = Field.number(name, seconds, Human::duration);
    return new Field<>(name + "_s", name, field.value(), field.readable());
  }

  /** A table shows whole seconds. */
  private static <T> Field<T> date(String name, ToLongFunction<T> timeNs) {
    return new Field<>(
        name,
        row -> Dates.iso(timeNs.applyAsLong(row)),
        row -> Dates.iso(timeNs.applyAsLong(row) / NS_PER_S * NS_PER_S));
  }

  private static <T> Field<T> flag(String name, Function<T, Boolean> value) {
    return new Field<>(name, value::apply, row -> value.apply(row) ? "yes" : "no");
  }
}
