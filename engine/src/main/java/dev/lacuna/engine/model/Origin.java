package dev.lacuna.engine.model;

/** Where a completed value comes from. */
public enum Origin {
    /** Measured in this step. */
    OBSERVED,
    /** Not measured in this step, but measured in the window. */
    IMPUTED,
    /** Not measured anywhere in the window: inferred from other channels alone. */
    UNMEASURED
}
