package dev.tarn.connector.message;

import dev.tarn.connector.option.Options;
import dev.tarn.connector.text.flink.FlinkCsvFormat;
import dev.tarn.connector.text.flink.RawFormat;
import dev.tarn.connector.text.json.FlinkJsonOptions;
import dev.tarn.dialect.Semantics;
import dev.tarn.error.SqlError;
import java.util.Locale;
import java.util.function.Supplier;

/// Finds a format by Flink's name for it.
public final class MessageFormats {
    private MessageFormats() {}

    /// The format of this name, in any case.
    ///
    /// @param options the format's own, as `under(name + ".")` gives them. Any that it lacks is
    ///   refused.
    public static MessageFormat of(String name, Options options, Semantics semantics) {
        String known = name.toLowerCase(Locale.ROOT);
        Supplier<FlinkJsonOptions> json = () -> FlinkJsonOptions.of(known, options, semantics);
        MessageFormat format =
                switch (known) {
                    case "json" -> new JsonMessages(json.get());
                    case "csv" -> new CsvMessages(new FlinkCsvFormat(options, semantics));
                    case "raw" -> new RawMessages(RawFormat.of(options));
                    case "debezium-json" -> new ChangeMessages(new Debezium(options), json.get());
                    case "canal-json" -> new ChangeMessages(new Canal(options), json.get());
                    case "maxwell-json" -> new ChangeMessages(new Maxwell(), json.get());
                    default ->
                            throw SqlError.unsupported("the format \"" + name + "\" for messages")
                                    .withHint(
                                            "the formats are json, csv, raw, debezium-json,"
                                                    + " canal-json and maxwell-json");
                };
        options.refuseOthers();
        return format;
    }
}
