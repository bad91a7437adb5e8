package dev.lacuna.trainer.spec;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lacuna.engine.spec.Channel;
import dev.lacuna.engine.spec.Spec;
import dev.lacuna.trainer.data.DataReader;
import dev.lacuna.trainer.data.DataSet;
import dev.lacuna.trainer.data.ReadOptions;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@EnabledIfEnvironmentVariable(named = "LACUNA_DATA", matches = ".+", disabledReason = "LACUNA_DATA is not set")
class PublicSpecsTest {
    @ParameterizedTest
    @CsvSource({
        "physionet2012/set-a.tar.gz, Na, K, HR",
        "physionet2019, pH, PaCO2, HR",
        "ett, OT, OT, HUFL",
        "beijing-air-quality, TEMP, PRES, SO2",
        "italy-air-quality, T, RH, CO(GT)"
    })
    void publishedDataComesOutHourlyWithItsPanels(String path, String channel, String companion, String stranger) {
        DataSet data = DataReader.read(List.of(Path.of(System.getenv("LACUNA_DATA"), path)), ReadOptions.DEFAULTS);

        Spec spec = SpecInference.infer(data, null, null);

        assertThat(spec.stepMillis()).isEqualTo(3_600_000);
        assertThat(spec.window()).isEqualTo(48);
        assertThat(panel(spec, channel)).isEqualTo(panel(spec, companion)).isNotEqualTo(panel(spec, stranger));
        assertThat(data.tally(spec).rejected()).isZero();
    }

    private static String panel(Spec spec, String name) {
        return spec.channels().stream()
                .filter(channel -> channel.name().equals(name))
                .map(Channel::panel)
                .findFirst()
                .orElseThrow();
    }
}
