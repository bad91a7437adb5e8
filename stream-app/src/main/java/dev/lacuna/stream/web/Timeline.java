package dev.lacuna.stream.web;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What the view knows of one entity. Immutable, so readers need no lock. Updates may come in any order.
 *
 * @param sortKey the id in lower case with its numbers padded, so that bed 9 comes before bed 10
 * @param steps oldest first, never empty
 * @param lastObservedAt for each channel, as of the newest step
 * @param readingAt the event time of the newest reading
 * @param heard null if no live record of the entity has been read
 * @param writtenAt when the stream last wrote anything about the entity
 * @param version differs from that of every other timeline
 */
record Timeline(
        String entity,
        String sortKey,
        List<Step> steps,
        long[] lastObservedAt,
        long readingAt,
        @Nullable Heard heard,
        long writtenAt,
        long version) {

    static final long NEVER = Long.MIN_VALUE;

    private static final int OVERHEAD_BYTES = 280;
    private static final int DIGITS = 12;
    private static final Pattern NUMBER = Pattern.compile("[0-9]{1," + DIGITS + "}");

    /** The last sign of life: a reading's event time, and when a live record first showed it. */
    record Heard(long readingAt, long at) {
        /** Only a newer reading counts: a late lab result must not make a silent patient look well. */
        static @Nullable Heard after(@Nullable Heard before, Update update) {
            Step step = update.step();
            boolean news = before == null
                    || update.readingAt() > before.readingAt
                    || (update.readingAt() == before.readingAt && step.writtenAt() < before.at);
            return news && !step.settled() && !step.extrapolated()
                    ? new Heard(update.readingAt(), step.writtenAt())
                    : before;
        }
    }

    static Timeline of(Update update, long version) {
        Step step = update.step();
        String sortKey = NUMBER.matcher(update.entity().toLowerCase(Locale.ROOT))
                .replaceAll(number -> "0".repeat(DIGITS - number.group().length()) + number.group());
        return new Timeline(
                update.entity(),
                sortKey,
                List.of(step),
                update.lastObservedAt(),
                update.readingAt(),
                Heard.after(null, update),
                step.writtenAt(),
                version);
    }

    /** @param window how many steps to keep up to the newest reading, and at most how many past it */
    Timeline with(Update update, int window, long newVersion) {
        Step step = update.step();
        List<Step> merged = new ArrayList<>(steps.size() + 1);
        merged.addAll(steps);
        int at = merged.size();
        while (at > 0 && merged.get(at - 1).number() >= step.number()) {
            at--;
        }
        if (at == merged.size() || merged.get(at).number() != step.number()) {
            merged.add(at, step);
        } else if (step.supersedes(merged.get(at))) {
            merged.set(at, step);
        }
        boolean isNewest = merged.get(merged.size() - 1) == step;
        return new Timeline(
                entity,
                sortKey,
                within(merged, window),
                isNewest ? update.lastObservedAt() : lastObservedAt,
                Math.max(readingAt, update.readingAt()),
                Heard.after(heard, update),
                Math.max(writtenAt, step.writtenAt()),
                newVersion);
    }

    /** At most so many steps. The current one always stays, and those before it come before those after it. */
    Timeline shortened(int depth, long newVersion) {
        if (steps.size() <= depth) {
            return this;
        }
        int from = Math.max(0, currentIndex(steps) + 1 - depth);
        List<Step> kept = List.copyOf(steps.subList(from, from + depth));
        return new Timeline(entity, sortKey, kept, lastObservedAt, readingAt, heard, writtenAt, newVersion);
    }

    /** The newest step that is not extrapolated: the entity as it was when it last spoke. */
    Step current() {
        return steps.get(currentIndex(steps));
    }

    long bytes() {
        long bytes = overheadBytes(lastObservedAt.length) + 2L * (entity.length() + sortKey.length());
        for (Step step : steps) {
            bytes += step.bytes();
        }
        return bytes;
    }

    static int overheadBytes(int channels) {
        return OVERHEAD_BYTES + Long.BYTES * channels;
    }

    private static List<Step> within(List<Step> steps, int window) {
        long current = steps.get(currentIndex(steps)).number();
        steps.removeIf(step -> step.number() <= current - window || step.number() > current + window);
        return steps;
    }

    private static int currentIndex(List<Step> steps) {
        for (int i = steps.size() - 1; i >= 0; i--) {
            if (!steps.get(i).extrapolated()) {
                return i;
            }
        }
        return steps.size() - 1;
    }
}
