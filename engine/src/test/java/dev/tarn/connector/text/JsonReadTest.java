package dev.tarn.connector.text;

import static dev.tarn.connector.text.Scans.field;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.connector.file.FileFormat;
import dev.tarn.connector.file.Input;
import dev.tarn.connector.format.FlinkFormats;
import dev.tarn.connector.format.HiveFormats;
import dev.tarn.connector.format.TarnFormats;
import dev.tarn.connector.option.Options;
import dev.tarn.dialect.Dialect;
import dev.tarn.dialect.Semantics;
import dev.tarn.type.Bytes;
import dev.tarn.type.Field;
import dev.tarn.type.IntegerType;
import dev.tarn.type.TextType;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JsonReadTest {
    private static final List<Field> FIELDS =
            List.of(field("i", IntegerType.INT), field("s", TextType.VARCHAR));
    private static final String CLEAN = "{\"i\":1,\"s\":\"}中\\\"\"}\n{\"i\":-2,\"s\":[{}]}\n{}\n";

    @TempDir Path folder;

    @Test
    void everyLayoutGivesTheCleanFilesRows() {
        String clean = read(jsonl(), CLEAN);
        assertThat(clean).contains("}中\"", "-2", "[{}]").doesNotContain("line");
        String array = "[" + CLEAN.strip().replace("\n", ",") + "]";
        for (String text :
                List.of(
                        "\uFEFF" + CLEAN.replace("\n", "\r\n\r\n"),
                        CLEAN.replace("\n", " "),
                        CLEAN.replace("{", "{\n  ").replace(",", " ,\n  ").replace("[", "[\n"),
                        array,
                        array.replace(",", "\n,\n") + "\n\n")) {
            assertThat(read(jsonl(), text)).as(text).isEqualTo(clean);
        }
        assertThat(read(jsonl("encoding", "GBK"), CLEAN.getBytes(Charset.forName("GBK"))))
                .isEqualTo(clean);
    }

    @Test
    void aFaultNamesItsPlaceAndCause() {
        assertThat(read(jsonl(), "{}\n{\"i\":1.5}"))
                .contains("'data', line 2", "(i)", "1.5 is not a valid INT");
        assertThat(read(jsonl(), "{}\n\n{\"i\":1,\"I\":2}")).contains("line 3", "has it twice");
        assertThat(read(jsonl(), "{}\n{\"i\":1\n{}")).contains("line 2", "not valid JSON");
        assertThat(read(jsonl(), "[{},{}")).contains("ends before its array does");
        assertThat(read(jsonl(), CLEAN.getBytes(Charset.forName("GBK")))).contains("encoding");
        assertThat(read(jsonl(), "{\"s\":" + "[".repeat(5000))).contains("nesting depth");
    }

    @Test
    void loadedAndRejectedRowsAddUp() throws IOException {
        Path rejects = folder.resolve("bad.csv");
        String text =
                "{\"i\":1}\n{\"i\":\n{\"i\":\"x\"}\nnonsense\n{\"s\":\"cut\n{\"z\":1}\n{\"i\":2}\n";
        assertThat(read(jsonl("rejects", rejects.toString()), text))
                .isEqualTo(read(jsonl(), "{\"i\":1}{\"i\":2}"));
        assertThat(Files.readAllLines(rejects).stream().skip(1).map(line -> line.split(",", -1)[1]))
                .containsExactly("\"2\"", "\"3\"", "\"4\"", "\"5\"", "\"6\"");
    }

    @Test
    void inferenceKeepsEveryDigitAndEveryLateKey() {
        String text =
                "{\"n\":1,\"f\":0.5,\"d\":0.5,\"z\":\"007\",\"t\":\"2024-01-02\"}\n".repeat(30_000)
                        + "{\"n\":9223372036854775808,\"d\":0.12345678901234567890,\"t\":\"2024-01-02T03:04:05\",\"late\":[{\"a\":true}]}";
        assertThat(jsonl().inferFields(inputOf(text.getBytes(UTF_8))))
                .map(field -> field.name() + " " + field.type())
                .containsExactly(
                        "n DECIMAL(38, 0)",
                        "f DOUBLE",
                        "d DECIMAL(38, 20)",
                        "z VARCHAR",
                        "t TIMESTAMP",
                        "late ARRAY<STRUCT<a BOOLEAN>>");
    }

    /// The answers are those of Flink 2.3 and Hive 4.0.1.
    @Test
    void otherEnginesLetMorePass() {
        FileFormat flink =
                FlinkFormats.of(
                        new Options(
                                "a table",
                                Map.of("format", "json", "json.ignore-parse-errors", "true")),
                        Semantics.of(Dialect.FLINK));
        assertThat(
                        read(
                                flink,
"""
{"i":1.9,"I":4}

[{"i":" 2"},{"i":3}]
{"i":5} {"i":6}
not json
{"i":"x","s":1e2}
"""))
                .isEqualTo(read(jsonl(), "{\"i\":1}{\"i\":2}{\"i\":3}{\"i\":5}{\"s\":\"1e2\"}"));
        FileFormat hive =
                HiveFormats.of(
                        Map.of(HiveFormats.STORED_AS, "jsonfile"), Semantics.of(Dialect.HIVE));
        assertThat(read(hive, "{\"I\":\"x\",\"s\":1.50,\"z\":1}\n{\"_col0\":3000000000}"))
                .isEqualTo(read(jsonl(), "{\"i\":0,\"s\":\"1.5\"}{\"i\":-1294967296}"));
        assertThat(read(hive, "{}\n\n{}")).contains("line 2", "a blank line");
    }

    @Test
    void noObjectIsLostOnTheLineOfAnother() {
        FileFormat flink =
                FlinkFormats.of(
                        new Options("a table", Map.of("format", "json")),
                        Semantics.of(Dialect.FLINK));
        FileFormat hive =
                HiveFormats.of(
                        Map.of(HiveFormats.STORED_AS, "jsonfile"), Semantics.of(Dialect.HIVE));
        for (FileFormat format : List.of(flink, hive)) {
            assertThat(read(format, "{}\n{\"i\":1}{\"i\":2}"))
                    .contains("line 2: a second JSON object");
            assertThat(read(format, "{\"i\":1},\n{\"i\":2}"))
                    .isEqualTo(read(jsonl(), "{\"i\":1}{\"i\":2}"));
        }
        assertThat(read(flink, "[\n{}\n]")).contains("line 1: an array goes on past the end");
    }

    @Test
    void damagedTextCausesNoInternalError() {
        var random = new Random(1);
        byte[] marks = "{}[]\",:\\\n\r 1e-".getBytes(UTF_8);
        FileFormat rejecting = jsonl("rejects", folder.resolve("bad.csv").toString());
        for (int round = 0; round < 300; round++) {
            byte[] text = CLEAN.repeat(2).getBytes(UTF_8);
            for (int change = random.nextInt(4); change >= 0; change--) {
                text[random.nextInt(text.length)] = marks[random.nextInt(marks.length)];
            }
            FileFormat format = round % 3 == 0 ? rejecting : jsonl();
            assertThat(Scans.outcome(() -> format.read(inputOf(text), FIELDS)))
                    .doesNotContain("internal error");
        }
    }

    private static FileFormat jsonl(String... options) {
        return TarnFormats.of(
                "data.json",
                new Options("a test", Scans.options(options)),
                Semantics.of(Dialect.TARN));
    }

    private static List<Input> inputOf(byte[] bytes) {
        return List.of(new Input.Inline("data", Bytes.of(bytes)));
    }

    private static String read(FileFormat format, String text) {
        return read(format, text.getBytes(UTF_8));
    }

    private static String read(FileFormat format, byte[] bytes) {
        return Scans.outcomeAtEachMorselSize(() -> format.read(inputOf(bytes), FIELDS));
    }
}
