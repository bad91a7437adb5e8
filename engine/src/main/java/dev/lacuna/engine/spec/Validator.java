package dev.lacuna.engine.spec;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Decides whether a measurement can be used, for training, files and the stream alike. Thread-safe. */
public final class Validator {
    /** Beyond this, sums and squares overflow; no sensor reports it. */
    private static final double LARGEST = 1e100;

    private final List<Channel> channels;
    private final Map<String, Integer> folded;
    private final Map<String, Integer> exact = new HashMap<>();

    public Validator(Spec spec) {
        channels = spec.channels();
        folded = Spec.indexByName(channels);
        for (int c = 0; c < channels.size(); c++) {
            exact.put(channels.get(c).name(), c);
        }
    }

    /** The index of the channel with this name or alias, or -1. */
    public int channelOf(String name) {
        Integer channel = exact.get(name);
        return channel != null ? channel : folded.getOrDefault(Spec.fold(name), -1);
    }

    public Verdict check(String channel, double value, @Nullable String unit) {
        return check(channelOf(channel), value, unit);
    }

    /** Checks a value for a channel that {@link #channelOf} gave. A null or blank unit means the channel's own. */
    public Verdict check(int index, double value, @Nullable String unit) {
        if (Double.isNaN(value)) {
            return Verdict.NotMeasured.INSTANCE;
        }
        if (index < 0) {
            return Verdict.Rejected.UNKNOWN_CHANNEL;
        }
        Channel channel = channels.get(index);
        if (!channel.sentinels().isEmpty() && channel.sentinels().contains(value + 0.0)) {
            return Verdict.NotMeasured.INSTANCE;
        }
        double converted = value;
        if (unit != null && !unit.isBlank() && !Spec.fold(unit).equals(Spec.fold(channel.unit()))) {
            Conversion conversion = conversionFrom(channel, Spec.fold(unit));
            if (conversion == null) {
                return Verdict.Rejected.UNKNOWN_UNIT;
            }
            converted = conversion.apply(value);
        }
        if (Math.abs(converted) > LARGEST || converted < channel.min() || converted > channel.max()) {
            return Verdict.Rejected.IMPOSSIBLE_VALUE;
        }
        return new Verdict.Accepted(index, converted);
    }

    private static @Nullable Conversion conversionFrom(Channel channel, String foldedUnit) {
        for (Map.Entry<String, Conversion> known : channel.conversions().entrySet()) {
            if (Spec.fold(known.getKey()).equals(foldedUnit)) {
                return known.getValue();
            }
        }
        return null;
    }
}
