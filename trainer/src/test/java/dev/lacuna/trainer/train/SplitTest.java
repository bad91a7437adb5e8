package dev.lacuna.trainer.train;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lacuna.engine.grid.Series;
import dev.lacuna.engine.spec.Channel;
import dev.lacuna.engine.spec.Spec;
import dev.lacuna.store.EntitySet;
import dev.lacuna.store.Provenance;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SplitTest {
    private static final Spec SPEC = new Spec(1, 8, List.of(Channel.of("x")));

    @ParameterizedTest
    @CsvSource({"10,8,2", "50,100,10", "100000,2,2000"})
    void holdsOutAFifthOfTheEntitiesUpToALimit(int entities, int steps, int heldOut) {
        Split split = Split.automatic(series(entities, steps), SPEC, 0, List.of());

        Set<String> all = new HashSet<>(Split.ids(split.training()));
        all.addAll(Split.ids(split.validation()));
        assertThat(split.validation()).hasSize(heldOut);
        assertThat(split.training()).hasSize(entities - heldOut);
        assertThat(all.size()).isEqualTo(entities);
    }

    @Test
    void theSeedDecidesWhichEntities() {
        assertThat(heldOut(1)).isEqualTo(heldOut(1)).isNotEqualTo(heldOut(2));
    }

    @Test
    void holdsOutTheEndOfAFewLongSeries() {
        Split split = Split.automatic(series(2, 1_000), SPEC, 0, List.of());

        assertThat(split.training()).extracting(Series::lastStep).containsExactly(799L, 799L);
        assertThat(split.validation()).extracting(Series::firstStep).containsExactly(800L, 800L);
    }

    @Test
    void emptyRowsAtTheEndAreNotMistakenForValidationData() {
        Series.Builder series = Series.builder("a", SPEC);
        IntStream.range(0, 100).forEach(t -> series.add(t, 0, t).touch(100 + t));

        assertThat(Split.automatic(List.of(series.build()), SPEC, 0, List.of()).validation())
                .extracting(Series::firstStep)
                .containsExactly(80L);
    }

    @Test
    void aRefreshKeepsTheEarlierSplitWhateverItsSeed() {
        Split first = Split.automatic(series(50, 8), SPEC, 1, List.of());
        Split second = Split.automatic(series(100, 8), SPEC, 2, List.of(provenance(first)));

        assertThat(Split.ids(second.validation()))
                .hasSize(20)
                .containsAll(Split.ids(first.validation()))
                .doesNotContainAnyElementsOf(Split.ids(first.training()));
    }

    @Test
    void whereEveryEntityWasTrainedOnTheirEndsAreHeldOut() {
        List<Series> all = series(30, 50);

        assertThat(Split.automatic(all, SPEC, 0, List.of(provenance(new Split(all, all, true))))
                        .byTime())
                .isTrue();
    }

    @Test
    void aSplitThatLeavesOneSideEmptyIsRefused() {
        assertThatThrownBy(() -> Split.holdingOut(series(3, 8), Set.of("other")))
                .hasMessage("none of the 1 validation entities is in the data");
        assertThatThrownBy(() -> Split.holdingOut(series(1, 8), Set.of("e0"))).hasMessageContaining("to train on");
        assertThatThrownBy(() -> Split.automatic(series(1, 2), SPEC, 0, List.of()))
                .hasMessageContaining("too little data");
    }

    private static List<String> heldOut(long seed) {
        return Split.ids(Split.automatic(series(50, 8), SPEC, seed, List.of()).validation());
    }

    private static Provenance provenance(Split split) {
        EntitySet training = EntitySet.empty().with(Split.ids(split.training()));
        EntitySet validation = EntitySet.empty().with(Split.ids(split.validation()));
        return Provenance.now(0, Map.of(), null, new Provenance.Data("", null, training, validation));
    }

    private static List<Series> series(int entities, int steps) {
        return IntStream.range(0, entities)
                .mapToObj(e -> {
                    Series.Builder series = Series.builder("e" + e, SPEC);
                    IntStream.range(0, steps).forEach(t -> series.add(t, 0, t));
                    return series.build();
                })
                .toList();
    }
}
