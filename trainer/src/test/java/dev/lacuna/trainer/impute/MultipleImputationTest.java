package dev.lacuna.trainer.impute;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.lacuna.engine.Progress;
import dev.lacuna.engine.model.Model;
import dev.lacuna.engine.spec.Channel;
import dev.lacuna.engine.spec.Spec;
import dev.lacuna.trainer.data.DataSet;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.IntStream;
import org.hipparchus.stat.correlation.PearsonsCorrelation;
import org.junit.jupiter.api.Test;

class MultipleImputationTest {
    private static final Spec SPEC = new Spec(1_000, 8, List.of(Channel.of("a"), Channel.of("b", "", -5, 5)));
    private static final Model MODEL = Model.untrained(SPEC, 1);

    @Test
    void samplesKeepMeasurementsAndDifferInTheGaps() {
        List<String[]> rows = draw(data(3, "x"), 5, 1);

        assertThat(rows).hasSize(15);
        assertThat(rows).extracting(row -> row[2]).startsWith("1", "2", "3", "4", "5", "1");
        assertThat(rows).extracting(row -> row[3]).containsOnly("0.123456789012");
        assertThat(rows)
                .extracting(row -> Double.parseDouble(row[4]))
                .doesNotHaveDuplicates()
                .allMatch(b -> Math.abs(b) <= 5);
    }

    @Test
    void anEntitysSamplesDependOnTheSeedButNotOnOtherEntities() {
        List<String[]> alone = draw(data(20, "x"), 2, 1);
        List<String[]> together = draw(data(20, "y", "x"), 2, 1);

        assertThat(together.subList(40, 80)).containsExactlyElementsOf(alone);
        assertThat(together.get(0)[4]).isNotEqualTo(alone.get(0)[4]);
        assertThat(draw(data(20, "x"), 2, 2).get(0)[4]).isNotEqualTo(alone.get(0)[4]);
    }

    @Test
    void aSeriesTooLongToHoldIsDrawnTheSameWay() {
        DataSet.Builder builder = DataSet.builder();
        IntStream.range(0, 20).forEach(step -> builder.add("x", step * 1_000L, "a", 0.123456789012, null));

        List<String[]> rows = draw(builder.touch("x", 1_000_000_000).build(), 2, 1);

        assertThat(rows.subList(0, 20))
                .containsExactlyElementsOf(draw(data(20, "x"), 2, 1).subList(0, 20));
    }

    @Test
    void trajectoriesAreAsCoherentAcrossWindowsAsWithinThem() {
        List<String[]> rows = draw(data(14, "x"), 600, 1);

        // The first window completes steps 0 to 5.
        assertThat(correlation(rows, 600, 5)).isGreaterThan(0.3).isCloseTo(correlation(rows, 600, 3), within(0.15));
    }

    private static double correlation(List<String[]> rows, int samples, int step) {
        double[] b =
                rows.stream().mapToDouble(row -> Double.parseDouble(row[4])).toArray();
        return new PearsonsCorrelation()
                .correlation(
                        IntStream.range(0, samples)
                                .mapToDouble(i -> b[step * samples + i])
                                .toArray(),
                        IntStream.range(0, samples)
                                .mapToDouble(i -> b[(step + 1) * samples + i])
                                .toArray());
    }

    private static DataSet data(int steps, String... entities) {
        DataSet.Builder builder = DataSet.builder();
        for (String entity : entities) {
            IntStream.range(0, steps).forEach(step -> builder.add(entity, step * 1_000L, "a", 0.123456789012, null));
        }
        return builder.build();
    }

    private static List<String[]> draw(DataSet data, int samples, long seed) {
        var out = new ByteArrayOutputStream();
        long count =
                new MultipleImputation(MODEL, Schedule.smoothed(SPEC), samples, seed).write(data, out, Progress.NONE);
        List<String> lines = out.toString(StandardCharsets.UTF_8).lines().toList();
        assertThat(lines).hasSize((int) count + 1).startsWith("entity,time,sample,a,b");
        return lines.stream().skip(1).map(line -> line.split(",")).toList();
    }
}
