package dev.lacuna.it.harness;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lacuna.avro.ImputedRecord;
import dev.lacuna.it.harness.Offline.Step;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Holds the settled records of a run against {@code impute}: none lost, none doubled, none different. */
public final class Ledger {
    private Ledger() {}

    public static void awaitEqual(Tap<ImputedRecord> imputed, Offline expected) {
        awaitEqual(imputed, expected.steps(), version -> expected);
    }

    /** @param byVersion what {@code impute} gives with each model version */
    public static void awaitEqual(Tap<ImputedRecord> imputed, Set<Step> steps, Function<String, Offline> byVersion) {
        assertThat(steps).isNotEmpty();
        imputed.await("a record for each of " + steps.size() + " steps", records -> records.size() >= steps.size());
        Waits.await("the last revisions").untilAsserted(() -> {
            List<String> faults = faults(imputed.records(), steps, byVersion);
            assertThat(faults.stream().limit(10))
                    .as("the first of %d faults", faults.size())
                    .isEmpty();
        });
    }

    private static List<String> faults(
            List<ImputedRecord> records, Set<Step> steps, Function<String, Offline> byVersion) {
        List<String> faults = new ArrayList<>();
        Map<Step, ImputedRecord> highest = new HashMap<>();
        for (ImputedRecord record : records) {
            ImputedRecord before = highest.put(Step.of(record), record);
            int due = before == null ? 0 : before.getRevision() + 1;
            if (record.getRevision() != due) {
                faults.add(Step.of(record) + ": revision " + record.getRevision() + " in place of " + due);
            }
        }
        steps.stream().filter(step -> !highest.containsKey(step)).forEach(step -> faults.add(step + ": no record"));
        highest.forEach((step, record) -> {
            if (record.getExtrapolated()) {
                faults.add(step + ": extrapolated");
            }
            byVersion
                    .apply(record.getModelVersion())
                    .difference(record)
                    .ifPresent(how -> faults.add(step + ": " + how));
        });
        return faults;
    }
}
