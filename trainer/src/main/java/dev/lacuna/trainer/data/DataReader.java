package dev.lacuna.trainer.data;

import dev.lacuna.engine.Progress;
import java.nio.file.Path;
import java.util.List;

/** Reads files, folders and archives of readings. */
public final class DataReader {
    private DataReader() {}

    public static DataSet read(List<Path> paths, ReadOptions options) {
        return read(paths, options, Progress.NONE);
    }

    public static DataSet read(List<Path> paths, ReadOptions options, Progress progress) {
        throw new UnsupportedOperationException();
    }
}
