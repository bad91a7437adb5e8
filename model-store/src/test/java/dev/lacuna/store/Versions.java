package dev.lacuna.store;

import dev.lacuna.engine.model.Model;
import dev.lacuna.engine.spec.Channel;
import dev.lacuna.engine.spec.Spec;
import java.util.List;
import java.util.Map;

/** A small model to store. */
final class Versions {
    static final Spec SPEC = new Spec(60_000, 8, List.of(Channel.of("flow", "L/s", 0, 9), Channel.of("level")));
    static final Model MODEL = Model.untrained(SPEC, 3);

    private Versions() {}

    static StoredModel save(ModelStore store, String name) {
        var data = new Provenance.Data(
                "abc",
                "The waterworks",
                EntitySet.empty().with(List.of("pump-one", "pump-two")),
                EntitySet.empty().with(List.of("pump-three")));
        return store.save(
                name,
                MODEL,
                Provenance.now(3, Map.of("epochs", "2"), "older@4", data),
                List.of(new Score("point", 120, 0.25, 0.5, 0.9)));
    }
}
