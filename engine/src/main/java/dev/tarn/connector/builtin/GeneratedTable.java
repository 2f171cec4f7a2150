package dev.tarn.connector.builtin;

import dev.tarn.catalog.Relation;
import dev.tarn.catalog.TableStatistics;
import dev.tarn.connector.Cancellation;
import dev.tarn.connector.ScanRequest;
import dev.tarn.connector.Source;
import dev.tarn.connector.TableSource;
import dev.tarn.connector.option.Options;
import dev.tarn.dialect.Semantics;
import dev.tarn.error.ErrorCode;
import dev.tarn.error.SqlError;
import dev.tarn.type.Field;
import dev.tarn.vector.Batch;
import dev.tarn.vector.Vector;
import dev.tarn.vector.VectorBuilder;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.random.RandomGenerator;

/// The `random` and `datagen` connectors: made-up rows, at a steady rate.
record GeneratedTable(
        String name,
        List<Field> fields,
        List<Generator> generators,
        long skippedRows,
        long rowCount,
        long rowsPerSecond)
        implements TableSource {
    private static final long UNLIMITED = Long.MAX_VALUE;
    private static final long FLINK_ROWS_PER_SECOND = 10_000;
    private static final int MORSELS_PER_SECOND = 20;
    private static final long LONGEST_SLEEP_NANOS = TimeUnit.MILLISECONDS.toNanos(10);

    /// Large enough that a plan never holds an endless table in memory by choice.
    private static final long ENDLESS_ROW_ESTIMATE = 1L << 40;

    static GeneratedTable random(
            Relation.ConnectorTable table, Options options, Semantics semantics) {
        var values = new RandomValues(options, semantics, InstantSource.system());
        List<Generator> generators =
                table.storedFields().stream()
                        .map(field -> values.of(field.type(), field.nullable(), prefixOf(field)))
                        .toList();
        return new GeneratedTable(
                table.name().table(),
                table.storedFields(),
                generators,
                0,
                UNLIMITED,
                rate(options, UNLIMITED));
    }

    /// Ends after `number-of-rows`, or with its shortest sequence, whichever comes first.
    static GeneratedTable datagen(
            Relation.ConnectorTable table, Options options, Semantics semantics) {
        var values = new RandomValues(options, semantics, InstantSource.system());
        Optional<Long> numberOfRows = options.integer("number-of-rows", 0, Long.MAX_VALUE);
        if (numberOfRows.isEmpty() && semantics.isFlinkBatch()) {
            throw SqlError.of(
                    ErrorCode.INVALID_STATEMENT,
                    "in batch mode, table \"%s\" needs the option \"number-of-rows\"",
                    table.name().table());
        }
        long rowCount = numberOfRows.orElse(UNLIMITED);
        List<Generator> generators = new ArrayList<>();
        for (Field field : table.storedFields()) {
            String prefix = prefixOf(field);
            switch (options.text(prefix + "kind").orElse("random").toLowerCase(Locale.ROOT)) {
                case "random" -> generators.add(values.of(field.type(), field.nullable(), prefix));
                case "sequence" -> {
                    Sequence sequence = Sequence.of(field, prefix, options);
                    rowCount = Math.min(rowCount, sequence.rowCount());
                    generators.add(sequence);
                }
                default -> throw options.invalid(prefix + "kind", "random or sequence");
            }
        }
        return new GeneratedTable(
                table.name().table(),
                table.storedFields(),
                generators,
                0,
                rowCount,
                rate(options, FLINK_ROWS_PER_SECOND));
    }

    private static String prefixOf(Field field) {
        return "fields." + field.name() + ".";
    }

    private static long rate(Options options, long byDefault) {
        return options.integer("rows-per-second", 1, Long.MAX_VALUE).orElse(byDefault);
    }

    @Override
    public TableStatistics statistics() {
        return TableStatistics.ofRows(isBounded() ? rowCount : ENDLESS_ROW_ESTIMATE);
    }

    @Override
    public boolean isBounded() {
        return rowCount != UNLIMITED;
    }

    @Override
    public Optional<TableSource> after(long count) {
        return Optional.of(
                new GeneratedTable(
                        name,
                        fields,
                        generators,
                        skippedRows + count,
                        isBounded() ? Math.max(0, rowCount - count) : UNLIMITED,
                        rowsPerSecond));
    }

    @Override
    public Source open(ScanRequest request) {
        long startNanos = System.nanoTime();
        var seeds = new SplittableRandom();
        int morselRows = Math.clamp(rowsPerSecond / MORSELS_PER_SECOND, 1, 4 * Batch.DEFAULT_ROWS);
        return new NumberedRows(
                rowCount,
                morselRows,
                (firstRow, count) -> {
                    RandomGenerator random = seeds.split();
                    return out -> {
                        waitUntil(
                                startNanos + (long) (1e9 * firstRow / rowsPerSecond),
                                request.cancellation());
                        for (int done = 0; done < count; done += request.batchRows()) {
                            out.accept(
                                    batch(
                                            firstRow + done,
                                            Math.min(request.batchRows(), count - done),
                                            request.columns(),
                                            random));
                        }
                    };
                });
    }

    private Batch batch(long firstRow, int size, List<Integer> columns, RandomGenerator random) {
        Map<Integer, Vector> vectors = new HashMap<>();
        for (int column : Set.copyOf(columns)) {
            VectorBuilder out = VectorBuilder.of(fields.get(column).type(), size);
            Generator generator = generators.get(column);
            for (int row = 0; row < size; row++) {
                generator.append(skippedRows + firstRow + row, random, out);
            }
            vectors.put(column, out.build());
        }
        return Batch.of(
                size,
                columns.stream()
                        .map(column -> Objects.requireNonNull(vectors.get(column)))
                        .toList());
    }

    private static void waitUntil(long dueNanos, Cancellation cancellation) {
        for (long left = dueNanos - System.nanoTime();
                left > 0;
                left = dueNanos - System.nanoTime()) {
            cancellation.check();
            LockSupport.parkNanos(Math.min(left, LONGEST_SLEEP_NANOS));
        }
    }
}
