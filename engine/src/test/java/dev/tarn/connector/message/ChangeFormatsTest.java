package dev.tarn.connector.message;

import static dev.tarn.connector.message.Messages.format;
import static dev.tarn.connector.message.Messages.outcome;
import static dev.tarn.connector.message.Messages.show;
import static dev.tarn.connector.text.Scans.field;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.connector.Cancellation;
import dev.tarn.connector.Source;
import dev.tarn.connector.TableSource;
import dev.tarn.connector.file.Input;
import dev.tarn.connector.text.Scans;
import dev.tarn.type.Bytes;
import dev.tarn.type.Field;
import dev.tarn.type.IntegerType;
import dev.tarn.type.SimpleType;
import dev.tarn.vector.Batch;
import dev.tarn.vector.BytesVector;
import dev.tarn.vector.LongVector;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ChangeFormatsTest {
    private static final List<Field> ID = List.of(field("id", IntegerType.INT));

    @Test
    void anUpdateStaysInOneBatch() {
        String file =
"""
{"type":"INSERT","data":[{"id":"1"},{"id":"2"}]}
{"type":"UPDATE","data":[{"id":"3"},{"id":"4"}],"old":[{"id":"1"},{"id":"2"}]}
{"type":"DELETE","data":[{"id":"3"}]}
""";
        assertThat(batches(file, 1)).containsExactly("1", "2", "-1;3", "-2;4", "-3");
        assertThat(batches(file, 3)).containsExactly("1;2", "-1;3", "-2;4", "-3");
        assertThat(batches(file, 100)).containsExactly("1;2;-1;3;-2;4;-3");
    }

    @Test
    void anUpdateIsWrittenAsADeletionAndAnInsertion() {
        assertThat(written(format("debezium-json")))
                .isEqualTo(
"""
{"before":{"id":1},"after":null,"op":"d"} {"before":null,"after":{"id":2},"op":"c"}\
""");
        assertThat(written(format("debezium-json", "encode.ignore-null-fields", "true")))
                .isEqualTo(
"""
{"before":{"id":1},"op":"d"} {"after":{"id":2},"op":"c"}\
""");
        assertThat(written(format("canal-json")))
                .isEqualTo(
"""
{"data":[{"id":1}],"type":"DELETE"} {"data":[{"id":2}],"type":"INSERT"}\
""");
        assertThat(written(format("maxwell-json")))
                .isEqualTo(
"""
{"data":{"id":1},"type":"delete"} {"data":{"id":2},"type":"insert"}\
""");
    }

    @Test
    void debeziumsErrorsNameTheCure() {
        assertThat(read("debezium-json", "{'op':'d','before':null}"))
                .contains("a deletion has no \"before\"", "REPLICA IDENTITY FULL");
        assertThat(read("debezium-json", "{'op':'t'}")).contains("TRUNCATE", "skipped.operations");
        assertThat(read("debezium-json", "{'op':'m'}"))
                .contains("the op \"m\"", "debezium-json.ignore-parse-errors");
        assertThat(read("debezium-json", "{'ddl':'DROP TABLE t'}")).contains("a change of schema");
        assertThat(read("debezium-json", "{'op':'c','after':'{}'}"))
                .contains("\"after\" must be a JSON object");
        assertThat(
                        outcome(
                                format("debezium-json"),
                                List.of(field("day", SimpleType.DATE)),
                                "{\"op\":\"c\",\"after\":{\"day\":19000}}"))
                .contains("19000 is not a valid DATE", "read it as INT");
    }

    @Test
    void canalsAndMaxwellsErrorsNameTheCure() {
        assertThat(read("canal-json", "{'type':'ALTER','data':null}"))
                .contains("\"ALTER\"", "filter.query.ddl");
        assertThat(read("canal-json", "{'type':'QUERY','data':null}")).contains("filter.query.dml");
        assertThat(read("canal-json", "{'type':'TRUNCATE'}"))
                .contains("empty the table with DELETE");
        assertThat(read("canal-json", "{'type':'UPDATE','data':[{},{}],'old':[{}]}"))
                .contains("2 rows in \"data\" but 1 in \"old\"");
        assertThat(read("maxwell-json", "{'type':'update','data':{}}"))
                .contains("\"old\" must be a JSON object, not null");
        assertThat(read("maxwell-json", "{'type':'bootstrap-insert','data':{}}"))
                .contains("read a bootstrap with the json format");
        assertThat(read("maxwell-json", "{'type':'table-alter'}")).contains("output_ddl");
    }

    private static String read(String name, String singlyQuoted) {
        return outcome(format(name), ID, singlyQuoted.replace('\'', '"'));
    }

    private static String written(MessageFormat format) {
        Batch update = Batch.of(2, List.of(LongVector.of(1, 2))).withWeights(LongVector.of(-1, 1));
        BytesVector messages = format.encoder(ID).encode(update);
        return messages.get(0) + " " + messages.get(1);
    }

    private static List<String> batches(String file, int batchRows) {
        TableSource table =
                new MessageLines("canal-json", format("canal-json"))
                        .read(List.of(new Input.Inline("changes", Bytes.of(file))), ID);
        List<String> batches = new ArrayList<>();
        try (Source source = table.open(Scans.everything(table, batchRows, new Cancellation()))) {
            source.claim().orElseThrow().read(batch -> batches.add(show(batch, ID)));
        }
        return batches;
    }
}
