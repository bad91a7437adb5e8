package dev.lacuna.it.harness;

import dev.lacuna.stream.Settings;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A {@code lacuna demo} process on free ports. */
public record Demo(Program program, String dashboardUrl, String bootstrapServers, String registryUrl)
        implements AutoCloseable {

    /** @param temporary where the demo keeps its data */
    public static Demo start(Path temporary, String... options) {
        Stream<String> ports = Stream.of("demo", "--port=0", "--kafka-port=0", "--registry-port=0");
        Program program = Program.lacuna(
                List.of("-Djava.io.tmpdir=" + temporary),
                Stream.concat(ports, Stream.of(options)).toArray(String[]::new));
        try {
            return new Demo(
                    program, address(program, "Dashboard"), address(program, "Kafka"), address(program, "Registry"));
        } catch (RuntimeException | AssertionError e) {
            program.close();
            throw e;
        }
    }

    /** For clients of the demo. */
    public Settings settings() {
        return Settings.of(Map.of("bootstrap.servers", bootstrapServers, "schema.registry.url", registryUrl));
    }

    @Override
    public void close() {
        program.close();
    }

    private static String address(Program program, String label) {
        return program.awaitOutput("  " + label + " +(\\S+)\\s").group(1);
    }
}
