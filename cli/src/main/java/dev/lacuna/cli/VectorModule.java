package dev.lacuna.cli;

/**
 * Makes the Vector API available. Asking for it with {@code --add-modules} would make the JVM print a warning at every
 * start, which cannot be turned off, so the jar's manifest opens the JDK's own loader of optional modules instead.
 */
final class VectorModule {
    private static final String NAME = "jdk.incubator.vector";

    private VectorModule() {}

    /** Whether the module is now there. If not, the engine uses its other kernels. */
    static boolean load() {
        if (ModuleLayer.boot().findModule(NAME).isPresent()) {
            return true;
        }
        try {
            Class.forName("jdk.internal.module.Modules").getMethod("loadModule", String.class).invoke(null, NAME);
            return true;
        } catch (ReflectiveOperationException notInThisRuntime) {
            return false;
        }
    }
}
