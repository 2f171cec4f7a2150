package dev.tarn.connector.text.csv.value;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.connector.option.Options;
import dev.tarn.connector.text.csv.syntax.CsvSyntax;
import dev.tarn.connector.text.record.FieldGrid;
import dev.tarn.dialect.Dialect;
import dev.tarn.dialect.Semantics;
import dev.tarn.type.DecimalType;
import dev.tarn.type.IntegerType;
import dev.tarn.type.SimpleType;
import dev.tarn.type.Type;
import dev.tarn.vector.VectorBuilder;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class PlainFieldsTest {
    private static final CsvSyntax SYNTAX =
            new CsvSyntax((byte) ',', (byte) '"', (byte) '"', new byte[0]);
    private static final CsvValues VALUES =
            CsvValues.of(new Options("the test", Map.of()), Semantics.of(Dialect.TARN));

    @Test
    void aNumberIsReadAsTheParserReadsItOrNotAtAll() {
        var random = new Random(1);
        int readCount = 0;
        for (Type type :
                List.of(
                        IntegerType.TINYINT,
                        IntegerType.UTINYINT,
                        IntegerType.BIGINT,
                        new DecimalType(5, 2),
                        new DecimalType(18, 4),
                        new DecimalType(18, 18))) {
            for (int round = 0; round < 5000; round++) {
                var text = new StringBuilder(random.nextInt(4) == 0 ? "-" : "");
                random.ints(random.nextInt(random.nextBoolean() ? 5 : 21), 0, 10)
                        .forEach(text::append);
                if (random.nextBoolean()) {
                    text.insert(
                            random.nextInt(text.length() + 1),
                            "....-+ e:/".charAt(random.nextInt(10)));
                }
                readCount += agrees(type, text.toString()) ? 1 : 0;
            }
        }
        assertThat(readCount).isGreaterThan(3000);
    }

    @Test
    void everyDayButALeapDayIsRead() {
        for (LocalDate day = LocalDate.of(1, 1, 1);
                day.getYear() <= 9999;
                day = day.plusDays(day.getYear() / 10 == 200 ? 1 : 97)) {
            assertThat(agrees(SimpleType.DATE, day.toString()))
                    .isEqualTo(!day.toString().endsWith("02-29"));
        }
        for (String wrong :
                List.of(
                        "2023-02-29",
                        "2023-04-31",
                        "2023-13-01",
                        "2023-00-10",
                        "0000-01-01",
                        "2023-1--01",
                        "2023-01-00")) {
            assertThat(agrees(SimpleType.DATE, wrong)).isFalse();
        }
    }

    /// Whether the field is read as a plain one, which must then give the parser's value.
    private static boolean agrees(Type type, String field) {
        byte[] bytes = ("9" + field + "9".repeat(Long.BYTES)).getBytes(UTF_8);
        var grid = new FieldGrid(bytes, 1, 1);
        grid.set(0, 1, 1 + field.length(), false);
        grid.endRow(1);
        VectorBuilder plain = VectorBuilder.of(type, 1);
        if (PlainFields.of(type, SYNTAX, VALUES).orElseThrow().append(grid, 0, 0, plain) == 0) {
            return false;
        }
        VectorBuilder parsed = VectorBuilder.of(type, 1);
        assertThat(VALUES.parser(type).append(bytes, 1, 1 + field.length(), parsed))
                .as(field)
                .isTrue();
        assertThat(plain.build().get(0)).as(field).isEqualTo(parsed.build().get(0));
        return true;
    }
}
