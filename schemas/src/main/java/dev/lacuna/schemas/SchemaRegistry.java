package dev.lacuna.schemas;

import java.util.Optional;
import org.apache.avro.Schema;

/** The part of Confluent's Schema Registry that serdes need. Thread-safe; calls may block. */
public interface SchemaRegistry {
    /**
     * The id to write a schema under: it is registered, or looked up where auto-registration is off.
     *
     * @throws RegistryException if the registry cannot be reached or refuses
     */
    int idFor(String subject, Schema schema);

    /**
     * A writer's schema. Empty only if the registry itself says that it has no Avro schema with this id.
     *
     * @throws RegistryException for every fault of the infrastructure
     */
    Optional<Schema> schema(SchemaId id);
}
