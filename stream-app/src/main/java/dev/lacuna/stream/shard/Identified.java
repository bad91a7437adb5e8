package dev.lacuna.stream.shard;

import dev.lacuna.engine.spec.Verdict;
import dev.lacuna.stream.wire.Age;
import dev.lacuna.stream.wire.Measurements;
import dev.lacuna.stream.wire.Packer;
import dev.lacuna.stream.wire.Unpacker;
import dev.lacuna.stream.wire.ValidReading;
import java.util.List;

/** The version that counts of a reading with an id. */
record Identified(Age age, long eventTime, List<Verdict.Accepted> measurements) {
    static Identified of(ValidReading reading) {
        return new Identified(reading.original().age(), reading.eventTime(), reading.measurements());
    }

    static Identified decode(byte[] bytes) {
        var in = new Unpacker(bytes);
        return new Identified(new Age(in.number(), in.number(), in.number()), in.number(), Measurements.read(in));
    }

    byte[] encode() {
        Packer out = new Packer().number(age.timestamp()).number(age.offset()).number(age.source());
        return Measurements.write(measurements, out.number(eventTime)).done();
    }
}
