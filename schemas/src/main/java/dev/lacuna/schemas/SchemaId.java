package dev.lacuna.schemas;

import java.util.UUID;

/** How a record names its writer's schema. */
public sealed interface SchemaId {
    record Serial(int value) implements SchemaId {
        @Override
        public String toString() {
            return Integer.toString(value);
        }
    }

    record Guid(UUID value) implements SchemaId {
        @Override
        public String toString() {
            return value.toString();
        }
    }
}
