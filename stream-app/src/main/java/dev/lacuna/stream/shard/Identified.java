package dev.lacuna.stream.shard;

import dev.lacuna.engine.spec.Verdict;
import dev.lacuna.stream.wire.Measurements;
import dev.lacuna.stream.wire.Original;
import dev.lacuna.stream.wire.Packer;
import dev.lacuna.stream.wire.Unpacker;
import dev.lacuna.stream.wire.ValidReading;
import java.util.Comparator;
import java.util.List;

/** The version that counts of a reading with an id. */
record Identified(long timestamp, long offset, long source, long eventTime, List<Verdict.Accepted> measurements) {
    /** The source only breaks ties, so that the winner never depends on which came first. */
    private static final Comparator<Identified> AGE = Comparator.comparingLong(Identified::timestamp)
            .thenComparingLong(Identified::offset)
            .thenComparingLong(Identified::source);

    static Identified of(ValidReading reading) {
        Original from = reading.original();
        return new Identified(
                from.timestamp(), from.offset(), from.source(), reading.eventTime(), reading.measurements());
    }

    static Identified decode(byte[] bytes) {
        var in = new Unpacker(bytes);
        return new Identified(in.number(), in.number(), in.number(), in.number(), Measurements.read(in));
    }

    byte[] encode() {
        Packer out =
                new Packer().number(timestamp).number(offset).number(source).number(eventTime);
        return Measurements.write(measurements, out).done();
    }

    boolean replaces(Identified other) {
        return AGE.compare(this, other) > 0;
    }
}
