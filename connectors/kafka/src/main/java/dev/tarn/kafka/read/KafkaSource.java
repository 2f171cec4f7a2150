package dev.tarn.kafka.read;

import dev.tarn.catalog.TableColumn;
import dev.tarn.catalog.TableStatistics;
import dev.tarn.connector.ChangeMode;
import dev.tarn.connector.ChangeReader;
import dev.tarn.connector.ReadRequest;
import dev.tarn.connector.ScanRequest;
import dev.tarn.connector.Source;
import dev.tarn.connector.TableSource;
import dev.tarn.connector.builtin.Connectors;
import dev.tarn.error.ErrorCode;
import dev.tarn.error.SqlError;
import dev.tarn.kafka.client.Link;
import dev.tarn.kafka.table.Boundary;
import dev.tarn.kafka.table.KafkaTable;
import dev.tarn.type.Field;
import dev.tarn.type.Type;
import dev.tarn.vector.Batch;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// A table's topics, which only a dataflow can read.
public final class KafkaSource implements TableSource {
    /// What a METADATA column's key starts with if it is the format's.
    static final String OF_FORMAT = "value.";

    private final KafkaTable table;
    private final List<Field> fields;

    public KafkaSource(KafkaTable table) {
        this.table = table;
        fields =
                Stream.concat(
                                table.declared().storedFields().stream(),
                                table.declared().metadataColumns().stream().map(this::fieldOf))
                        .toList();
        table.scan().boundaries().forEach(this::check);
    }

    @Override
    public String name() {
        return table.topics().toString();
    }

    @Override
    public List<Field> fields() {
        return fields;
    }

    @Override
    public TableStatistics statistics() {
        return TableStatistics.ofRows(Batch.DEFAULT_ROWS);
    }

    @Override
    public boolean isBounded() {
        return table.scan().end().isPresent();
    }

    @Override
    public ChangeMode mode() {
        return table.mode();
    }

    @Override
    public boolean isStream() {
        return true;
    }

    @Override
    public Optional<ChangeReader> follow(ReadRequest request) {
        var decoder = new RecordDecoder(table, fields, request);
        return Optional.of(
                Link.open(
                        table.cluster(),
                        request.cancellation(),
                        link -> new KafkaReader(table, request, decoder, link)));
    }

    @Override
    public Source open(ScanRequest request) {
        throw SqlError.unsupported("reading Kafka in this kind of statement");
    }

    private Field fieldOf(TableColumn column) {
        String key = Connectors.metadataKey(column);
        Map<String, Type> ofFormat = new TreeMap<>();
        table.value()
                .format()
                .metadata()
                .forEach((name, type) -> ofFormat.put(OF_FORMAT + name, type));
        if (ofFormat.containsKey(key)) {
            return new Field(column.name(), ofFormat.get(key), true);
        }
        Stream<String> known =
                Stream.concat(
                        Stream.of(RecordFact.values()).map(RecordFact::key),
                        ofFormat.keySet().stream());
        return RecordFact.named(key)
                .orElseThrow(() ->
                        SqlError.of(
                                        ErrorCode.INVALID_ARGUMENT,
                                        "these messages have no metadata '%s'",
                                        key)
                                .withHint("they have " + known.collect(Collectors.joining(", "))))
                .field(column.name(), table.declared().definition().semantics().timeZone());
    }

    private void check(Boundary boundary) {
        if (boundary instanceof Boundary.Group && table.cluster().group().isEmpty()) {
            throw SqlError.of(
                            ErrorCode.INVALID_ARGUMENT,
                            "reading %s by group-offsets needs the option \"properties.group.id\"",
                            name())
                    .withHint(
                            "add that, or another mode, such as 'scan.startup.mode' ="
                                    + " 'earliest-offset'");
        }
        if (boundary instanceof Boundary.Specific && table.topics().only().isEmpty()) {
            throw SqlError.of(
                    ErrorCode.INVALID_ARGUMENT,
                    "specific-offsets needs a single topic, and not %s",
                    name());
        }
    }
}
