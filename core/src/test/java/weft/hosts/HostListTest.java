package weft.hosts;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.List;
import java.util.Set;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HostListTest {
  @Test
  void expandsPaddedRangesAndSeveralBrackets() {
    assertThat(HostList.expand("oss[08-10,3], r[1-2]n[9-10]-ib mds"))
        .containsExactly(
            "oss08", "oss09", "oss10", "oss3", "r1n9-ib", "r1n10-ib", "r2n9-ib", "r2n10-ib", "mds");
  }

  @Test
  void keepsNamesApartThatDifferOnlyInPadding() {
    List<String> names = List.of("b04-9", "b04-09", "b04-10", "b04-009", "b04-010");

    assertThat(HostList.expand("b04-[9,09-10,009-010]")).isEqualTo(names);
    assertThat(HostList.expand(HostList.compress(names)))
        .containsExactlyInAnyOrderElementsOf(names);
  }

  @Test
  void compressesRunsOfOnePadding() {
    assertThat(HostList.compress(List.of("n10", "n9", "c002", "c001", "c004", "login", "n9")))
        .isEqualTo("c[001-002,004],login,n[9-10]");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"n[1-", "n1]", "n[3-1]", "n[a]", "n[]", "n[0-999999999999]", "a[0-999]b[0-999]"})
  void refusesBrokenAndHugeLists(String list) {
    assertThatIllegalArgumentException().isThrownBy(() -> HostList.expand(list));
  }

  @Property(tries = 200, seed = "1")
  void expandsWhatItCompressed(@ForAll("names") Set<String> names) {
    assertThat(HostList.expand(HostList.compress(names)))
        .containsExactlyInAnyOrderElementsOf(names);
  }

  @Provide
  Arbitrary<Set<String>> names() {
    return Arbitraries.strings()
        .withChars("n0129")
        .ofMinLength(1)
        .ofMaxLength(4)
        .set()
        .ofMaxSize(80);
  }
}
