package dev.lacuna.cli;

import dev.lacuna.store.ModelRef;
import dev.lacuna.store.StoredModel;
import picocli.CommandLine.Option;

/** Which model a command uses. */
public final class ModelOptions extends StoreOption {
    @Option(
            names = "--model",
            paramLabel = "REF",
            defaultValue = "icu",
            description = "NAME (its promoted version) or NAME@VERSION. Default: icu, which is bundled.")
    private String ref;

    public ModelRef ref() {
        return ModelRef.parse(ref);
    }

    public StoredModel load() {
        return store().load(ref());
    }
}
