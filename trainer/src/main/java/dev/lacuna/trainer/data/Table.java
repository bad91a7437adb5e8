package dev.lacuna.trainer.data;

import java.nio.file.Path;
import java.util.List;

/** A plain table of named columns. */
public abstract class Table {
    public static Table read(Path path, TableOptions options) {
        return read(List.of(path), options);
    }

    public static Table read(List<Path> paths, TableOptions options) {
        throw new UnsupportedOperationException();
    }

    /** The entity ids in a file: one a line, with or without a header, or a table's entity column. */
    public static List<String> readIds(Path path, TableOptions options) {
        throw new UnsupportedOperationException();
    }

    public abstract List<String> columns();

    public abstract int rows();

    /** A column's name as the file has it, whatever the case and spacing asked for; refused if there is none. */
    public abstract String column(String name);

    public abstract boolean has(String name);

    /** The column that looks like the entity's id, or else the first. */
    public abstract String entityColumn();

    /** A column's cells, stripped; a missing one is empty. */
    public abstract List<String> text(String column);

    /** Whether most of a column's values are numbers. */
    public abstract boolean isNumeric(String column);

    /** Whether a column only numbers the rows. */
    public abstract boolean isRowNumber(String column);

    /** A column's numbers, NaN where missing; refused, naming the line, if a cell is no number. */
    public abstract double[] numbers(String column);

    /** The file and line of a row, for messages. */
    public abstract String where(int row);

    /** What reading left out. */
    public abstract Tally tally();
}
