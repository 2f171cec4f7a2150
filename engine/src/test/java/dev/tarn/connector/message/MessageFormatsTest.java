package dev.tarn.connector.message;

import static dev.tarn.connector.message.Messages.format;
import static dev.tarn.connector.message.Messages.outcome;
import static dev.tarn.connector.message.Messages.show;
import static dev.tarn.connector.text.Scans.field;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.error.SqlError;
import dev.tarn.type.ArrayType;
import dev.tarn.type.Bytes;
import dev.tarn.type.DecimalType;
import dev.tarn.type.Field;
import dev.tarn.type.IntegerType;
import dev.tarn.type.StructType;
import dev.tarn.type.TextType;
import dev.tarn.vector.Batch;
import dev.tarn.vector.BytesVector;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class MessageFormatsTest {
    private static final List<Field> PLAIN =
            List.of(field("id", IntegerType.INT), field("name", TextType.VARCHAR));
    private static final List<Field> NESTED =
            List.of(
                    field("name", TextType.VARCHAR),
                    field("amount", new DecimalType(30, 2)),
                    field("list", ArrayType.of(IntegerType.INT)),
                    field(
                            "pair",
                            new StructType(
                                    List.of(
                                            field("text", TextType.VARCHAR),
                                            field("number", IntegerType.INT)))),
                    field("id", IntegerType.INT));
    private static final String NESTED_ROW =
"""
{"name":"a \\"b\\"\\nc","amount":1234567890123456789012.5,"list":[1,2],"pair":{"text":"é","number":3},"id":4}\
""";

    @Test
    void aDamagedMessageLeavesNoTrace() {
        var random = new Random(6);
        for (String name : List.of("json", "csv", "debezium-json", "canal-json", "maxwell-json")) {
            MessageFormat format = format(name);
            Bytes good = format.encoder(NESTED).encode(nestedRow()).get(0);
            MessageDecoder together = format.decoder(NESTED, List.of());
            List<String> apart = new ArrayList<>();
            int failures = 0;
            for (int round = 0; round < 1_000; round++) {
                byte[] message = good.toArray();
                message[random.nextInt(message.length)] =
                        (byte) (random.nextBoolean() ? 'x' : random.nextInt(256));
                try {
                    together.decode(Bytes.of(message));
                } catch (SqlError _) {
                    failures++;
                    continue;
                }
                MessageDecoder alone = format.decoder(NESTED, List.of());
                if (alone.decode(Bytes.of(message)) > 0) {
                    apart.add(show(alone.take(), NESTED));
                }
            }
            assertThat(failures).as(name).isBetween(100, 990);
            assertThat(show(together.take(), NESTED)).as(name).isEqualTo(String.join(";", apart));
        }
    }

    @Test
    void whatIsWrittenIsReadBack() {
        for (String name : List.of("json", "csv", "debezium-json", "canal-json", "maxwell-json")) {
            BytesVector messages = format(name).encoder(NESTED).encode(nestedRow());
            assertThat(outcome(format(name), NESTED, messages.get(0).toString()))
                    .as(name)
                    .isEqualTo(show(nestedRow(), NESTED));
        }
    }

    @Test
    void jsonTakesArraysAndLineBreaks() {
        MessageFormat json = format("json");
        assertThat(outcome(json, PLAIN, "{\n  \"id\": 1\n}\0")).isEqualTo("1|NULL");
        assertThat(outcome(json, PLAIN, "[{\"id\":1},{\"name\":\"b\"}]"))
                .isEqualTo("1|NULL;NULL|b");
        assertThat(outcome(json, PLAIN, "[]")).isEmpty();
        assertThat(outcome(json, PLAIN, "")).contains("the message is empty");
        assertThat(outcome(json, PLAIN, "7")).contains("must be a JSON object, not 7");
        assertThat(outcome(json, PLAIN, "{\"id\":1}\n{\"id\":2}")).contains("a second JSON object");
        assertThat(outcome(format("json", "fail-on-missing-field", "true"), PLAIN, "{\"id\":1}"))
                .contains("key \"name\": it is missing");
    }

    @Test
    void aFractionIsRespelledOnlyWhereFlinkReadsATree() {
        assertThat(outcome(format("json"), PLAIN, "{\"name\":1e3}")).isEqualTo("NULL|1e3");
        assertThat(
                        outcome(
                                format("json", "decode.json-parser.enabled", "false"),
                                PLAIN,
                                "{\"name\":1e3}"))
                .isEqualTo("NULL|1000.0");
    }

    @Test
    void anIgnoredErrorGivesNullOrNoRow() {
        MessageFormat json = format("json", "ignore-parse-errors", "true");
        assertThat(outcome(json, PLAIN, "{\"id\":\"x\",\"name\":\"a\"}")).isEqualTo("NULL|a");
        assertThat(outcome(json, PLAIN, "{\"id\":")).isEmpty();
        assertThat(outcome(json, PLAIN, "{\"id\":1}{}")).isEqualTo("1|NULL");
        assertThat(
                        outcome(
                                json,
                                List.of(new Field("id", IntegerType.INT, false)),
                                "{\"id\":\"x\"}"))
                .isEmpty();
        MessageFormat csv = format("csv", "ignore-parse-errors", "true");
        assertThat(outcome(csv, PLAIN, "x,a")).isEqualTo("NULL|a");
        assertThat(outcome(csv, PLAIN, "1,\"a")).isEmpty();
    }

    @Test
    void csvIsOneRecord() {
        MessageFormat csv = format("csv");
        assertThat(outcome(csv, PLAIN, "1,a\r\n")).isEqualTo("1|a");
        assertThat(outcome(csv, PLAIN, "1,a\n2,b")).contains("more than one line");
        assertThat(outcome(csv, PLAIN, "x,a")).contains("column \"id\": 'x' is not a valid INT");
        assertThat(outcome(csv, PLAIN, "1")).startsWith("ERROR: expected 2 fields but found 1");
    }

    @Test
    void rawKeepsNullsAndConvertsText() {
        List<Field> fields = List.of(field("line", TextType.VARCHAR));
        MessageFormat raw = format("raw", "charset", "ISO-8859-1");
        Bytes latin = Bytes.of(new byte[] {(byte) 0xE9, '\n'});
        MessageDecoder decoder = raw.decoder(fields, List.of());
        decoder.decode(latin);
        decoder.decode(null);
        Batch rows = decoder.take();
        assertThat(show(rows, fields)).isEqualTo("é\n;NULL");
        BytesVector messages = raw.encoder(fields).encode(rows);
        assertThat(messages.get(0)).isEqualTo(latin);
        assertThat(messages.get(1)).isNull();
        assertThatThrownBy(() -> format("raw").decoder(fields, List.of()).decode(latin))
                .hasMessageContaining("is not valid UTF-8");
    }

    @Test
    void columnsComeAsAskedAndOthersAreNotChecked() {
        MessageDecoder decoder =
                format("maxwell-json")
                        .decoder(PLAIN, List.of("table", "ingestion-timestamp"), List.of(3, 1));
        assertThat(decoder.decode(null)).isZero();
        assertThat(
                        decoder.decode(
                                Bytes.of(
"""
{"type":"delete","ts":2,"data":{"id":"x","name":"a"}}\
""")))
                .isOne();
        Batch rows = decoder.take();
        assertThat(rows.columns().stream().map(column -> column.get(0)))
                .containsExactly(2_000_000L, Bytes.of("a"));
        assertThat(decoder.take().rowCount()).isZero();
    }

    private static Batch nestedRow() {
        MessageDecoder decoder = format("json").decoder(NESTED, List.of());
        decoder.decode(Bytes.of(NESTED_ROW));
        return decoder.take();
    }
}
