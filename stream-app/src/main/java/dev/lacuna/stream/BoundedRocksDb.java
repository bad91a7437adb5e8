package dev.lacuna.stream;

import java.util.Map;
import org.apache.kafka.streams.state.RocksDBConfigSetter;
import org.rocksdb.BlockBasedTableConfig;
import org.rocksdb.Cache;
import org.rocksdb.CompactionStyle;
import org.rocksdb.IndexType;
import org.rocksdb.LRUCache;
import org.rocksdb.Options;
import org.rocksdb.RocksDB;
import org.rocksdb.WriteBufferManager;

/** Makes all stores of a JVM share one block of native memory. By default each would take about 100 MB. */
public final class BoundedRocksDb implements RocksDBConfigSetter {
    /** The heap and the page cache hold what is read often, so more would only fill slowly with blocks of deleted files. */
    private static final long MEMORY_BYTES = 80L << 20;

    private static final long WRITE_BUFFERS_BYTES = 56L << 20;
    private static final long WRITE_BUFFER_BYTES = 8L << 20;

    /** Loaded when the first store opens, not when a configuration merely names this class. */
    private static final class Shared {
        static {
            RocksDB.loadLibrary();
        }

        static final Cache CACHE = new LRUCache(MEMORY_BYTES);
        static final WriteBufferManager WRITE_BUFFERS = new WriteBufferManager(WRITE_BUFFERS_BYTES, CACHE);
    }

    @Override
    public void setConfig(String storeName, Options options, Map<String, Object> configs) {
        var table = (BlockBasedTableConfig) options.tableFormatConfig();
        table.setBlockCache(Shared.CACHE).setCacheIndexAndFilterBlocks(true).setPinL0FilterAndIndexBlocksInCache(true);
        // In small pieces, the indexes and filters of a large state do not push each other out of the cache.
        table.setIndexType(IndexType.kTwoLevelIndexSearch).setPartitionFilters(true);
        options.setTableFormatConfig(table);
        options.setWriteBufferManager(Shared.WRITE_BUFFERS);
        options.setWriteBufferSize(WRITE_BUFFER_BYTES);
        // Universal compaction, Streams' choice, keeps deleted steps on disk for much longer.
        options.setCompactionStyle(CompactionStyle.LEVEL);
        // So would the default levels, which are sized for write buffers eight times as large.
        options.setLevel0FileNumCompactionTrigger(2);
        options.setMaxBytesForLevelBase(4 * WRITE_BUFFER_BYTES);
        options.setTargetFileSizeBase(WRITE_BUFFER_BYTES);
    }

    @Override
    public void close(String storeName, Options options) {
        // The cache outlives every store.
    }
}
