package dev.lacuna.stream.intake;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lacuna.avro.Cause;
import dev.lacuna.avro.Reading;
import dev.lacuna.engine.spec.Spec;
import dev.lacuna.engine.spec.Validator;
import dev.lacuna.engine.spec.Verdict;
import dev.lacuna.stream.wire.Layout;
import dev.lacuna.stream.wire.Original;
import dev.lacuna.stream.wire.Rejections;
import dev.lacuna.stream.wire.ValidReading;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Every check of a reading that needs no state. What fails is published, and the rest goes on. */
final class Screening {
    static final int MAX_ID_LENGTH = 1_024;
    private static final long MAX_AHEAD_MILLIS = Duration.ofMinutes(5).toMillis();
    /** Keeps arithmetic on times far from overflow. */
    private static final Instant EARLIEST = Instant.parse("0001-01-01T00:00:00Z");

    private final Spec spec;
    private final Validator validator;
    private final int layout;
    private final Rejections rejections;

    Screening(Spec spec, Rejections rejections) {
        this.spec = spec;
        this.rejections = rejections;
        validator = new Validator(spec);
        layout = Layout.hash(spec);
    }

    Spec spec() {
        return spec;
    }

    /** Null if the whole reading was rejected. */
    @Nullable
    ValidReading screen(Reading reading, Original original, long now) {
        if (!admits(reading, original, now)) {
            return null;
        }
        List<Verdict.Accepted> accepted =
                new ArrayList<>(reading.getMeasurements().size());
        boolean faulty = false;
        for (Map.Entry<String, Double> measurement : reading.getMeasurements().entrySet()) {
            Verdict verdict = check(reading, measurement);
            if (verdict instanceof Verdict.Accepted usable) {
                accepted.add(usable);
            }
            faulty |= verdict instanceof Verdict.Rejected;
        }
        String id = reading.getReadingId();
        return new ValidReading(
                layout,
                now,
                reading.getEventTime().toEpochMilli(),
                reading.getEndOfSeries(),
                // An empty id is how many producers say "none"; taken as one, unrelated readings would replace each
                // other.
                id == null || id.isEmpty() ? null : id.getBytes(UTF_8),
                accepted,
                original,
                faulty ? rejectFaulty(reading, original) : List.of());
    }

    private boolean admits(Reading reading, Original original, long now) {
        String entity = reading.getEntityId();
        String id = reading.getReadingId();
        if (entity.isBlank()) {
            return refuse(original, null, Cause.MISSING_ENTITY, "entityId is empty");
        }
        if (entity.length() > MAX_ID_LENGTH || (id != null && id.length() > MAX_ID_LENGTH)) {
            return refuse(original, null, Cause.OVER_LIMIT, "an id is longer than " + MAX_ID_LENGTH + " characters");
        }
        if (reading.getEventTime().isAfter(Instant.ofEpochMilli(now + MAX_AHEAD_MILLIS))) {
            return refuse(original, entity, Cause.IN_FUTURE, "eventTime is more than five minutes in the future");
        }
        if (reading.getEventTime().isBefore(EARLIEST)) {
            return refuse(original, entity, Cause.TOO_LATE, "eventTime is before the year 1");
        }
        return true;
    }

    private boolean refuse(Original original, @Nullable String entity, Cause cause, String detail) {
        rejections.publish(original, entity, cause, detail, List.of());
        return false;
    }

    /** Publishes one rejection for each cause, and returns the names of the measurements that were accepted. */
    private List<String> rejectFaulty(Reading reading, Original original) {
        for (Verdict.Rejected fault : Verdict.Rejected.values()) {
            List<String> names = names(reading, fault::equals);
            if (!names.isEmpty()) {
                rejections.publish(original, reading.getEntityId(), Cause.valueOf(fault.name()), detail(fault), names);
            }
        }
        return names(reading, Verdict.Accepted.class::isInstance);
    }

    private List<String> names(Reading reading, Predicate<Verdict> wanted) {
        return reading.getMeasurements().entrySet().stream()
                .filter(measurement -> wanted.test(check(reading, measurement)))
                .map(Map.Entry::getKey)
                .toList();
    }

    private Verdict check(Reading reading, Map.Entry<String, Double> measurement) {
        Double value = measurement.getValue();
        String name = measurement.getKey();
        return validator.check(
                name, value == null ? Double.NaN : value, reading.getUnits().get(name));
    }

    private static String detail(Verdict.Rejected fault) {
        return switch (fault) {
            case UNKNOWN_CHANNEL -> "the model has no channel of this name";
            case UNKNOWN_UNIT -> "the channel has no conversion from the declared unit";
            case IMPOSSIBLE_VALUE -> "the value is outside the channel's physical range";
        };
    }
}
