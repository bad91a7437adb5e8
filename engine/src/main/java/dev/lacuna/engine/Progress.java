package dev.lacuna.engine;

/** Hears how long work is going. May be called from several threads. */
@FunctionalInterface
public interface Progress {
    Progress NONE = (task, done, total, detail) -> {};

    /** A task has ended when {@code done} reaches {@code total} or another task reports. */
    void report(String task, long done, long total, String detail);
}
