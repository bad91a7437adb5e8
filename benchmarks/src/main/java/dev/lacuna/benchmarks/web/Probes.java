package dev.lacuna.benchmarks.web;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;

/** The readings that are timed, for each watched entity in the order sent. */
final class Probes {
    private final List<List<Probe>> byEntity;

    record Probe(Instant eventTime, long dueNanos) {}

    Probes(int entities) {
        byEntity = Stream.<List<Probe>>generate(CopyOnWriteArrayList::new)
                .limit(entities)
                .toList();
    }

    void sent(int entity, Instant eventTime, long dueNanos) {
        of(entity).add(new Probe(eventTime.truncatedTo(ChronoUnit.MILLIS), dueNanos));
    }

    List<Probe> of(int entity) {
        return byEntity.get(entity);
    }

    int entities() {
        return byEntity.size();
    }

    int count(int entity) {
        return of(entity).size();
    }

    int count() {
        return byEntity.stream().mapToInt(List::size).sum();
    }
}
