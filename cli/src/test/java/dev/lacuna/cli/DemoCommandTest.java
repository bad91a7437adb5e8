package dev.lacuna.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Wrong calls end before anything has started. The running demo is tested in it-tests. */
class DemoCommandTest {
    @ParameterizedTest
    @ValueSource(strings = {"--port", "--kafka-port", "--registry-port"})
    void aPortInUseIsNamedWithItsOption(String option) throws IOException {
        try (var taken = new ServerSocket(0, 1, InetAddress.getByName("127.0.0.1"))) {
            assertThat(refusal(option + "=" + taken.getLocalPort()))
                    .contains("port " + taken.getLocalPort(), "choose another with " + option);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "--speed=0, --speed must be a positive number",
        "--speed=NaN, --speed must be a positive number",
        "--patients=-1, 0 to 20000 patients",
        "--port=70000, --port must be 0",
        "--data=absent.csv, absent.csv",
        "--data=a.csv --patients=3, cannot go with --patients"
    })
    void aWrongOptionIsNamed(String options, String message) {
        assertThat(refusal(options.split(" "))).contains(message);
    }

    private static String refusal(String... options) {
        Map<String, String> byName = new LinkedHashMap<>();
        Stream.concat(Stream.of("demo", "--port=0", "--kafka-port=0", "--registry-port=0"), Stream.of(options))
                .forEach(option -> byName.put(option.split("=")[0], option));
        var err = new StringWriter();
        int exitCode = Lacuna.run(
                byName.values().toArray(String[]::new), new PrintWriter(new StringWriter()), new PrintWriter(err));
        assertThat(exitCode).isEqualTo(2);
        assertThat(err.toString()).hasLineCount(1);
        return err.toString();
    }
}
