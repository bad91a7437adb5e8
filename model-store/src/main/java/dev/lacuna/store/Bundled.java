package dev.lacuna.store;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/** The model that ships in the jar. Every store has it as {@code icu@1}, so a store's own {@code icu} starts at 2. */
final class Bundled {
    static final String NAME = "icu";
    static final int VERSION = 1;

    private Bundled() {}

    static StoredModel load() {
        try (InputStream file = Bundled.class.getResourceAsStream("icu.lacuna")) {
            if (file == null) {
                throw new IllegalStateException("icu.lacuna is missing from the class path");
            }
            return ModelFile.decode(NAME, VERSION, file.readAllBytes(), "the bundled file");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
