package dev.lacuna.store;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.Collection;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.LongStream;
import org.apache.commons.codec.digest.DigestUtils;

/**
 * Answers whether an entity is among a set without holding its id: eight bytes of a salted SHA-256 for each.
 *
 * @param hashes in ascending order
 */
public record EntitySet(long salt, long[] hashes) {
    /** An empty set with a salt of its own, so that two unrelated models do not show which entities they share. */
    public static EntitySet empty() {
        return new EntitySet(ThreadLocalRandom.current().nextLong(), new long[0]);
    }

    public EntitySet with(Collection<String> entities) {
        long[] all = LongStream.concat(Arrays.stream(hashes), entities.stream().mapToLong(id -> hash(salt, id)))
                .sorted()
                .distinct()
                .toArray();
        return new EntitySet(salt, all);
    }

    public boolean contains(String entity) {
        return Arrays.binarySearch(hashes, hash(salt, entity)) >= 0;
    }

    public int size() {
        return hashes.length;
    }

    /** Evenly spread, and the same on every machine and in every release. */
    public static long hash(long salt, String entity) {
        MessageDigest digest = DigestUtils.getSha256Digest();
        digest.update(ByteBuffer.allocate(Long.BYTES).putLong(salt).array());
        return ByteBuffer.wrap(digest.digest(entity.getBytes(StandardCharsets.UTF_8)))
                .getLong();
    }
}
