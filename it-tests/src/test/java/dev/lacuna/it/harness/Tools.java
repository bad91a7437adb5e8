package dev.lacuna.it.harness;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.stream.Stream;

/** What some tests need beside a JDK. Where it is missing, they are skipped with a message. */
public final class Tools {
    /** The root of the repository. */
    public static final Path ROOT = Path.of("..").toAbsolutePath().normalize();

    private Tools() {}

    public static void assumeConfluentPython() {
        assumeRuns("Confluent's Python client", "python3", "-c", "import confluent_kafka.schema_registry.avro");
    }

    public static Program python(Path script, String... arguments) {
        return Program.start(Stream.concat(Stream.of("python3", script.toString()), Stream.of(arguments))
                .toArray(String[]::new));
    }

    public static void assumeRuns(String what, String... command) {
        assumeTrue(runs(command), () -> skipped(what + " is not installed; .ci/run installs it"));
    }

    private static boolean runs(String... command) {
        try (Program program = Program.start(command)) {
            return program.awaitExit() == 0;
        } catch (UncheckedIOException notFound) {
            return false;
        }
    }

    /** Maven counts skipped tests, but keeps their reasons for its reports. */
    private static String skipped(String reason) {
        System.err.println("Skipped: " + reason);
        return reason;
    }
}
