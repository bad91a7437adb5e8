package dev.lacuna.schemas;

import java.io.IOException;
import org.apache.avro.io.Decoder;

/** Reads the Avro body of one writer's records. */
@FunctionalInterface
interface BodyReader<T> {
    T read(Decoder in) throws IOException;
}
