package dev.lacuna.engine;

/** What the user supplied cannot be used. The message names the cause and is fit to show without a stack trace. */
public class BadInputException extends IllegalArgumentException {
    private static final long serialVersionUID = 1L;

    public BadInputException(String message) {
        super(message);
    }

    public BadInputException(String message, Throwable cause) {
        super(message, cause);
    }
}
