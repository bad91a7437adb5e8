package dev.lacuna.trainer.data;

import java.util.List;

/**
 * What one sheet held.
 *
 * @param columns by the numbers that the entities use
 */
record Part(Source source, Naming naming, boolean elapsed, List<Census> columns, List<Entity> entities, Tally tally) {
    /** Where the entities' ids come from. */
    enum Naming {
        GIVEN,
        FILE,
        /** A PhysioNet record, which is a whole stay and whose codes for missing values are known. */
        RECORD
    }
}
