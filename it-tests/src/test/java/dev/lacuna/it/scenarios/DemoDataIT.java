package dev.lacuna.it.scenarios;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lacuna.avro.ImputedRecord;
import dev.lacuna.it.harness.Demo;
import dev.lacuna.it.harness.Ledger;
import dev.lacuna.it.harness.Offline;
import dev.lacuna.it.harness.Readings;
import dev.lacuna.it.harness.Tap;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Files through {@code demo --data} and a real broker give what {@code impute --lag 3} gives. */
class DemoDataIT {
    private static final int VALIDATION_STAYS = 800;

    @TempDir
    Path directory;

    @Test
    void everyHourOfEveryStayComesBackAsImputeCompletesIt() throws IOException {
        String shared = System.getenv("LACUNA_DATA");
        boolean real = shared != null && !shared.isBlank();
        if (!real) {
            System.err.println("Skipped: the real validation stays, as LACUNA_DATA is unset. Simulated ones stand in.");
        }
        Path data = real
                ? validationStays(Path.of(shared, "physionet2012", "set-b.tar.gz"))
                : Readings.toCsv(Readings.ward(30).limit(12_000).toList(), directory.resolve("ward.csv"));
        Offline expected = Offline.impute(data);
        assertThat(expected.steps().stream().map(Offline.Step::entity).distinct())
                .hasSizeGreaterThanOrEqualTo(real ? VALIDATION_STAYS : 30);

        try (Demo demo = Demo.start(directory, "--data=" + data);
                var imputed = new Tap<>(demo.settings(), "lacuna.imputed", ImputedRecord.class)) {
            Ledger.awaitEqual(imputed, expected);
            System.out.printf(
                    "%,d steps equal in %,d records%n",
                    expected.steps().size(), imputed.records().size());
        }
    }

    /** The last stays of set B by record id. */
    private Path validationStays(Path archive) throws IOException {
        NavigableMap<String, byte[]> stays = new TreeMap<>();
        try (var tar = new TarArchiveInputStream(new GZIPInputStream(Files.newInputStream(archive)))) {
            for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
                String name = Path.of(entry.getName()).getFileName().toString();
                if (name.matches("\\d{6}\\.txt")) {
                    stays.put(name, tar.readAllBytes());
                }
            }
        }
        Path folder = Files.createDirectory(directory.resolve("stays"));
        for (int i = 0; i < VALIDATION_STAYS; i++) {
            var stay = stays.pollLastEntry();
            Files.write(folder.resolve(stay.getKey()), stay.getValue());
        }
        return folder;
    }
}
