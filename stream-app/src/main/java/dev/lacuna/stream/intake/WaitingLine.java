package dev.lacuna.stream.intake;

import dev.lacuna.stream.wire.Original;
import dev.lacuna.stream.wire.Packer;
import dev.lacuna.stream.wire.Unpacker;
import org.apache.kafka.streams.state.KeyValueIterator;
import org.apache.kafka.streams.state.KeyValueStore;

/**
 * Input records that wait, in order, for a writer's schema. A processor cannot pause its consumer, and blocking would
 * outlast the transaction, so they wait in a change-logged store.
 */
final class WaitingLine {
    private final KeyValueStore<Long, byte[]> store;
    private long head;
    private long tail;

    WaitingLine(KeyValueStore<Long, byte[]> store) {
        this.store = store;
        try (KeyValueIterator<Long, byte[]> forward = store.all();
                KeyValueIterator<Long, byte[]> backward = store.reverseAll()) {
            if (forward.hasNext()) {
                head = forward.next().key;
                tail = backward.next().key + 1;
            }
        }
    }

    long size() {
        return tail - head;
    }

    void add(Original record) {
        store.put(tail++, record.write(new Packer()).done());
    }

    Original first() {
        return Original.read(new Unpacker(store.get(head)));
    }

    void removeFirst() {
        store.put(head++, null);
    }
}
