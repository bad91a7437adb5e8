package dev.lacuna.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConcurrentWritersTest {
    @TempDir
    Path root;

    /** Saves and promotes until it is killed. */
    public static void main(String[] args) {
        ModelStore store = ModelStore.open(Path.of(args[0]));
        while (true) {
            store.promote(Versions.save(store, "pumps").ref());
        }
    }

    @Test
    void threadsGetAVersionEach() {
        List<Integer> versions = IntStream.range(0, 12)
                .parallel()
                .mapToObj(i -> Versions.save(ModelStore.open(root), "pumps").version())
                .sorted()
                .toList();

        assertThat(versions).isEqualTo(IntStream.rangeClosed(1, 12).boxed().toList());
    }

    @Test
    void writersThatRaceAndAreKilledLeaveTheStoreWhole() throws IOException, InterruptedException {
        ModelStore store = ModelStore.open(root);
        store.promote(Versions.save(store, "pumps").ref());
        List<Process> writers = List.of(writer(), writer());
        try {
            // Every poll also loads the promoted version while the writers replace it.
            await().atMost(Duration.ofMinutes(3))
                    .pollInterval(Duration.ofMillis(10))
                    .until(() -> store.load(ModelRef.parse("pumps")).version() >= 30);
            assertThat(writers).allMatch(Process::isAlive);
        } finally {
            for (Process writer : writers) {
                writer.destroyForcibly().waitFor();
            }
        }

        List<Integer> versions = store.versions("pumps");
        assertThat(versions)
                .isEqualTo(IntStream.rangeClosed(1, versions.size()).boxed().toList());
        assertThat(versions)
                .allSatisfy(version -> assertThat(store.load(new ModelRef("pumps", version))
                                .model()
                                .weights())
                        .isEqualTo(Versions.MODEL.weights()));
        assertThat(store.promote(Versions.save(store, "pumps").ref()).version()).isEqualTo(versions.size() + 1);
    }

    private Process writer() throws IOException {
        return new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "--add-modules=jdk.incubator.vector",
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        getClass().getName(),
                        root.toString())
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .start();
    }
}
