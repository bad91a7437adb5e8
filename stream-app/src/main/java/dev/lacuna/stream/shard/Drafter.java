package dev.lacuna.stream.shard;

import dev.lacuna.engine.grid.Window;
import dev.lacuna.stream.Timing;

/** Works out which records an entity owes. A step is published again only if what it is computed from has changed. */
final class Drafter {
    /** An entity with a long backlog takes turns with the others. */
    private static final int STEPS_PER_VISIT = 32;

    private final Timing timing;
    private final Schedule schedule;
    private final Publisher publisher;

    Drafter(Timing timing, Schedule schedule, Publisher publisher) {
        this.timing = timing;
        this.schedule = schedule;
        this.publisher = publisher;
    }

    void settled(Entity entity) {
        Lookback lookback = entity.history.lookbackThrough(entity.cursor - 1);
        for (int i = 0; i < STEPS_PER_VISIT && entity.owesSettled(); i++) {
            boolean inLongGap = entity.cursor > lookback.lastReading() + timing.horizon();
            long number = inLongGap ? entity.history.firstFrom(entity.cursor) : entity.cursor;
            if (number <= entity.settledThrough) {
                lookback = settle(entity, number, lookback);
            }
            entity.cursor = Math.min(number, entity.settledThrough) + 1;
        }
    }

    /** Only once no settled step is owed, since it builds on the last of them. */
    void live(Entity entity) {
        long newest = schedule.newest(entity);
        Window window = entity.history.window(newest, entity.first);
        Draft draft = draft(entity, newest, window, entity.history.lookbackThrough(newest));
        long fingerprint = draft.fingerprint();
        if (newest != entity.liveStep || fingerprint != entity.liveFingerprint) {
            entity.liveRevision = newest == entity.liveStep ? entity.liveRevision + 1 : 0;
            entity.liveStep = newest;
            entity.liveFingerprint = fingerprint;
            publisher.live(draft, entity.liveRevision, entity.liveOwedSince);
        }
        entity.liveOwedSince = Entity.NEVER;
    }

    private Lookback settle(Entity entity, long number, Lookback before) {
        // The window comes first: reading it brings corrected steps up to date.
        Window window = entity.history.window(number + timing.lag(), entity.first);
        Step step = entity.history.step(number);
        Lookback lookback = before.including(step);
        Draft draft = draft(entity, number, window, lookback);
        long fingerprint = draft.fingerprint();
        Step.Settled published = step.settled;
        int revision = published == null ? -1 : published.revision();
        if (published == null || published.fingerprint() != fingerprint) {
            publisher.settled(draft, ++revision);
        } else if (published.lookback().lastReading() == lookback.lastReading()) {
            return lookback;
        }
        step.settled = new Step.Settled(revision, fingerprint, lookback);
        entity.history.put(step);
        return lookback;
    }

    private Draft draft(Entity entity, long number, Window window, Lookback lookback) {
        long newest = schedule.newest(entity);
        boolean last = number == newest && schedule.hasEnded(entity);
        return new Draft(entity.id, number, window, lookback.lastObservedAt(), number > newest, last);
    }
}
