package dev.lacuna.engine.grid;

import static dev.lacuna.engine.Fixtures.SPEC;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class SeriesTest {
    private static final long HOUR = 3_600_000;

    @Test
    void stepsAreAlignedToTheEpochOnBothSidesOfIt() {
        Series series = Series.builder("a", SPEC)
                .add(HOUR - 1, 0, 70)
                .add(-1, 0, 50)
                .add(0, 0, 60)
                .build();
        Window window = series.window(0);
        assertThat(series.firstStep()).isEqualTo(-1);
        assertThat(window.get(22, 0)).isEqualTo(50);
        assertThat(window.get(23, 0)).isEqualTo(65);
    }

    @Test
    void anEmptyReadingStartsTheSeries() {
        Series series =
                Series.builder("a", SPEC).add(9 * HOUR, 1, 12).touch(2 * HOUR).build();
        assertThat(series.window(9).seriesStart()).isEqualTo(2);
        assertThat(series.hasMeasurement(0, 1)).isFalse();
    }

    @Test
    void aLongGapTakesNoSpace() {
        Series series = Series.builder("a", SPEC)
                .add(0, 0, 1)
                .add(1_000_000 * HOUR, 0, 2)
                .build();
        assertThat(series.size()).isEqualTo(2);
        assertThat(series.window(500).missingIn(new int[] {0, 23})).containsExactly(0, 1, 2, 69, 70, 71);
        assertThat(series.window(1_000_003).get(20, 0)).isEqualTo(2);
    }
}
