package dev.lacuna.schemas;

/** The registry could not be reached, or refused. No record is at fault. The message holds no secrets. */
public final class RegistryException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public RegistryException(String message) {
        super(message);
    }
}
