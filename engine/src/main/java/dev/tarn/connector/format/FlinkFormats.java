package dev.tarn.connector.format;

import dev.tarn.connector.file.FileFormat;
import dev.tarn.connector.file.FormatModule;
import dev.tarn.connector.message.MessageFormats;
import dev.tarn.connector.message.MessageLines;
import dev.tarn.connector.option.Options;
import dev.tarn.connector.text.flink.FlinkCsvFormat;
import dev.tarn.connector.text.flink.RawFormat;
import dev.tarn.connector.text.json.FlinkJsonFormat;
import dev.tarn.dialect.Semantics;
import dev.tarn.error.SqlError;
import java.util.Locale;

/// The formats of Flink's connectors.
public final class FlinkFormats {
    private FlinkFormats() {}

    /// The format that the option `format` names. The caller refuses options that nobody asked for.
    public static FileFormat of(Options options, Semantics semantics) {
        String name =
                options.text("format")
                        .orElseThrow(() -> options.missing("format"))
                        .toLowerCase(Locale.ROOT);
        Options own = options.under(name + ".");
        FileFormat format =
                switch (name) {
                    case "csv" -> new FlinkCsvFormat(own, semantics);
                    case "raw" -> RawFormat.of(own);
                    case "json" -> new FlinkJsonFormat(own, semantics);
                    case "debezium-json", "canal-json", "maxwell-json" ->
                            new MessageLines(name, MessageFormats.of(name, own, semantics));
                    case "parquet", "orc" -> FormatModule.named(name).create(own, semantics);
                    case "avro",
                            "avro-confluent",
                            "protobuf",
                            "debezium-avro-confluent",
                            "ogg-json",
                            "sequence-file" ->
                            throw SqlError.unsupported("the format \"" + name + "\"");
                    default ->
                            throw options.invalid(
                                    "format",
                                    "csv, json, raw, parquet, orc, debezium-json, canal-json or"
                                            + " maxwell-json");
                };
        own.refuseOthers();
        return format;
    }
}
