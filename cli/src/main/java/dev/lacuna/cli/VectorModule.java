package dev.lacuna.cli;

import org.slf4j.LoggerFactory;

/**
 * Makes the Vector API available. Asking for it with {@code --add-modules} would make the JVM print a warning at every
 * start, which cannot be turned off, so the jar's manifest opens the JDK's own loader of optional modules instead.
 */
final class VectorModule {
    private static final String NAME = "jdk.incubator.vector";

    private VectorModule() {}

    /** If this fails, the engine says so and uses its other kernels. */
    static void load() {
        if (ModuleLayer.boot().findModule(NAME).isEmpty()) {
            try {
                Class.forName("jdk.internal.module.Modules")
                        .getMethod("loadModule", String.class)
                        .invoke(null, NAME);
            } catch (ReflectiveOperationException e) {
                LoggerFactory.getLogger(VectorModule.class).debug("Cannot load {}", NAME, e);
            }
        }
    }
}
