package dev.lacuna.trainer.data;

import dev.lacuna.engine.BadInputException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Watches one column for a number such as -200 or 9999 that stands apart from the rest, and may mean "not measured". */
final class Extremes {
    private static final double[] CODES = {
        -999_999, -99_999, -9_999.9, -9_999, -999.99, -999.9, -999, -200, -99.99, -99.9, -99, 999, 999.9, 9_999,
        9_999.9, 99_999, 999_999
    };
    private static final int SUSPECT_REPEATS = 3;
    private static final int CONVINCING_COLUMNS = 3;

    private final String column;
    private final long[] counts = new long[CODES.length];
    private final String[] firstSeen = new String[CODES.length];
    private double min = Double.POSITIVE_INFINITY;
    private double max = Double.NEGATIVE_INFINITY;
    private long total;

    Extremes(String column) {
        this.column = column;
    }

    void add(double value, Sheet sheet, Row row) {
        total++;
        int code = value <= -99 || value >= 999 ? Arrays.binarySearch(CODES, value) : -1;
        if (code < 0) {
            min = Math.min(min, value);
            max = Math.max(max, value);
        } else if (counts[code]++ == 0) {
            firstSeen[code] = sheet.where(row);
        }
    }

    void add(Extremes other) {
        total += other.total;
        min = Math.min(min, other.min);
        max = Math.max(max, other.max);
        for (int code = 0; code < CODES.length; code++) {
            firstSeen[code] = counts[code] == 0 ? other.firstSeen[code] : firstSeen[code];
            counts[code] += other.counts[code];
        }
    }

    /**
     * The codes for "not measured" in each column that has any. One number that stands apart in several columns is a
     * code. In fewer it could be real, and is refused until the user says which it is.
     */
    static Map<Extremes, List<Double>> codes(List<Extremes> columns, TableOptions options, Tally tally) {
        Set<Double> real = Numbers.among(options.notMissing());
        Map<Extremes, List<Double>> codes = new HashMap<>();
        for (int index = 0; index < CODES.length; index++) {
            int code = index;
            String text = BigDecimal.valueOf(CODES[code]).stripTrailingZeros().toPlainString();
            List<Extremes> apart = columns.stream()
                    .filter(column -> !real.contains(CODES[code]) && column.standsApart(code))
                    .toList();
            List<Extremes> often = apart.stream()
                    .filter(column -> column.counts[code] >= SUSPECT_REPEATS)
                    .toList();
            if (often.size() >= CONVINCING_COLUMNS) {
                for (Extremes column : apart) {
                    codes.computeIfAbsent(column, unused -> new ArrayList<>()).add(CODES[code]);
                    String cause = text + " taken as not measured (--not-missing " + text + " keeps it)";
                    tally.ignore(cause, column.column, column.counts[code]);
                }
                for (Extremes column : columns) {
                    if (column.counts[code] > 0 && !apart.contains(column)) {
                        throw column.ambiguity(code, text, "which means not measured in other columns");
                    }
                }
            } else if (!often.isEmpty()) {
                throw often.get(0).ambiguity(code, text, "which looks like a code for not measured");
            } else {
                String note = text + " read as a value (--missing " + text + " leaves it out)";
                apart.forEach(column -> tally.note(note, column.column));
            }
        }
        return codes;
    }

    private boolean standsApart(int code) {
        double value = CODES[code];
        boolean mostly = 2 * counts[code] > total;
        return counts[code] > 0 && (value < 0 ? mostly || min > value / 2 : min <= max && max < value / 2);
    }

    private BadInputException ambiguity(int code, String text, String why) {
        return new BadInputException(String.format(
                Locale.ROOT,
                "%s: %,d of the %,d values of %s are %s, %s; choose --missing %s or --not-missing %s",
                firstSeen[code],
                counts[code],
                total,
                Names.quote(column),
                text,
                why,
                text,
                text));
    }
}
