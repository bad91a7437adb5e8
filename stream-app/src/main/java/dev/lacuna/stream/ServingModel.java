package dev.lacuna.stream;

import dev.lacuna.engine.model.Imputer;
import dev.lacuna.engine.spec.Spec;
import dev.lacuna.store.StoredModel;
import java.util.function.Supplier;

/**
 * What the topology imputes with.
 *
 * @param version what output records carry as their {@code modelVersion}
 * @param imputers gives a new imputer for each shard
 */
public record ServingModel(String version, Spec spec, Supplier<Imputer> imputers) {
    public static ServingModel of(StoredModel stored) {
        return new ServingModel(stored.id(), stored.spec(), stored.model()::imputer);
    }
}
