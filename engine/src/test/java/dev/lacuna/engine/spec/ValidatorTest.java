package dev.lacuna.engine.spec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lacuna.engine.BadInputException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ValidatorTest {
    private static final Channel TEMPERATURE = new Channel(
            "Temp",
            "°C",
            List.of("temperature"),
            Map.of("°F", new Conversion(5.0 / 9, -160.0 / 9)),
            10,
            47,
            List.of(-1.0),
            Aggregation.MEAN,
            false,
            "Temp");

    private final Validator validator = new Validator(new Spec(1_000, 8, List.of(Channel.of("free"), TEMPERATURE)));

    @Test
    void matchesNamesAndAliasesInAnyCase() {
        assertThat(validator.check(" TEMPERATURE ", 30, null)).isEqualTo(new Verdict.Accepted(1, 30));
        assertThat(validator.check("pulse", 30, null)).isEqualTo(Verdict.Rejected.UNKNOWN_CHANNEL);
    }

    @Test
    void convertsKnownUnitsAndRejectsOthers() {
        assertThat(validator.check("Temp", 98.6, "°f")).isEqualTo(new Verdict.Accepted(1, 37));
        assertThat(validator.check("Temp", 36.6, "°C")).isEqualTo(new Verdict.Accepted(1, 36.6));
        assertThat(validator.check("Temp", 36.6, "K")).isEqualTo(Verdict.Rejected.UNKNOWN_UNIT);
    }

    @Test
    void rejectsOnlyTheImpossible() {
        assertThat(validator.check("Temp", 47, null)).isEqualTo(new Verdict.Accepted(1, 47));
        assertThat(validator.check("Temp", -17.8, null)).isEqualTo(Verdict.Rejected.IMPOSSIBLE_VALUE);
        assertThat(validator.check("free", Double.POSITIVE_INFINITY, null))
                .isEqualTo(Verdict.Rejected.IMPOSSIBLE_VALUE);
    }

    @Test
    void nanAndSentinelsAreNotMeasurements() {
        assertThat(validator.check("Temp", -1, null)).isEqualTo(Verdict.NotMeasured.INSTANCE);
        assertThat(validator.check("free", Double.NaN, null)).isEqualTo(Verdict.NotMeasured.INSTANCE);
    }

    @Test
    void aSpecRefusesTwoChannelsOfOneName() {
        assertThatThrownBy(() -> new Spec(1_000, 8, List.of(TEMPERATURE, Channel.of("Temperature"))))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("Temperature");
    }
}
