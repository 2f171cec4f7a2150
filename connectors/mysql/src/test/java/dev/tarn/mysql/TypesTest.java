package dev.tarn.mysql;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/// Each value is written once before the mirror is made and once after, so it comes both ways.
class TypesTest extends MirrorFixture {
    /// A type, and then literals, each with its text in Tarn after `=>` where that differs.
    private static final String COMMON =
            """
            TINYINT ; -128 ; 127
            TINYINT UNSIGNED ; 255
            BOOLEAN ; 2
            SMALLINT ; -32768
            SMALLINT UNSIGNED ; 65535
            MEDIUMINT ; -8388608 ; 8388607
            MEDIUMINT UNSIGNED ; 16777215
            INT ; -2147483648
            INT(12) ZEROFILL ; 4294967295 ; 7
            BIGINT ; -9223372036854775808 ; 9223372036854775807
            BIGINT UNSIGNED ; 18446744073709551615 ; 9223372036854775808
            DECIMAL ; 9999999999 ; -1
            DECIMAL(5,5) ; -0.00001 ; 0.99999
            DECIMAL(18,9) ; -999999999.999999999 ; 1 => 1.000000000
            DECIMAL(38,10) ; -9999999999999999999999999999.9999999999 ; 0.0000000001
            DECIMAL(65,30) ; -12345678901234567890123456789012345.123456789012345678901234567890
            FLOAT ; 1.2345678 ; -0.1 ; 1234567.0
            FLOAT(7,2) ; 1.1
            DOUBLE ; 0.30000000000000004 ; -123456.789
            BIT ; 1 => true ; 0 => false
            BIT(13) ; 4097
            BIT(64) ; 18446744073709551615
            YEAR ; 1901 ; 2155 ; 0
            DATE ; '1000-01-01' ; '9999-12-31' ; '1582-10-10' ; '0000-00-00' => NULL
            DATETIME ; '2024-03-10 02:30:00' ; '0000-00-00 00:00:00' => NULL
            DATETIME(1) ; '1969-12-31 23:59:59.9'
            DATETIME(3) ; '1000-01-01 00:00:00.001'
            DATETIME(6) ; '9999-12-31 23:59:59.999999'
            TIMESTAMP NULL ; '2024-07-01 03:00:00' => 2024-06-30 21:30:00 ; 0 => NULL
            TIMESTAMP(6) NULL ; '2038-01-19 06:14:07.000001' => 2038-01-18 23:44:07.000001
            TIME ; '-838:59:59' => -34 22:59:59 ; '838:59:59' => 34 22:59:59
            TIME(1) ; '-00:00:00.1' => -0 00:00:00.1 ; '12:00:00.5' => 0 12:00:00.5
            TIME(4) ; '-01:02:03.0004' => -0 01:02:03.0004
            TIME(6) ; '-25:00:01.000001' => -1 01:00:01.000001
            CHAR(3) ; 'a  ' => a ; ''
            CHAR(255) ; 'é😀'
            VARCHAR(10) ; 'a ' ; '😀'
            VARCHAR(300) CHARSET latin1 ; '€é'
            VARCHAR(10) CHARSET gbk ; '中文'
            CHAR(4) CHARSET utf16 ; '😀x'
            CHAR(4) CHARSET utf32 ; 'é'
            TINYTEXT ; 'tiny'
            TEXT ; 'it''s' => it's
            MEDIUMTEXT CHARSET cp1251 ; 'да'
            LONGTEXT ; 'long'
            BINARY(4) ; x'0100' => 01000000
            VARBINARY(300) ; x'00FF00' => 00FF00
            BLOB ; x'FB' => FB
            POINT ; POINT(1, 2) => 000000000101000000000000000000F03F0000000000000040
            ENUM('a', 'b,c', 'it''s', 'é') ; 'b,c' ; 3 => it's ; 'é' ; 'nope' =>\s
            SET('a', 'b', 'c', 'd', 'e', 'f', 'g', 'h', 'i') ; 'i,a' => a,i ; ''
            JSON ; '{"a": [1, -70000, 2.5, null, true, "é"], "bb": {}}' ; '"x"' ; '[]'
            """;

    private static final String MARIADB =
            """
            UUID ; '123e4567-e89b-12d3-a456-426614174000' ; '123e4567-e89b-42d3-a456-426614170000'
            """;

    private static final String MYSQL =
            """
            JSON ; '[1e15, 1e14, 1.5e-7, 1e-16, -0.0, 18446744073709551615]' => [1e15, 100000000000000.0, 0.00000015, 1e-16, -0.0, 18446744073709551615]
            JSON ; JSON_ARRAY(1.50, DATE '2020-01-02', TIME '-01:02:03.5', TIMESTAMP '2020-01-02 03:04:05', x'01') => [1.50, "2020-01-02", "-01:02:03.500000", "2020-01-02 03:04:05.000000", "base64:type15:AQ=="]
            """;

    private static final int ROW_COUNT = 4;

    @Test
    void everyTypeIsExactFromSnapshotAndLog() throws Exception {
        List<List<String>> columns =
                (COMMON + (server.isMariaDb() ? MARIADB : MYSQL))
                        .lines()
                        .map(line -> List.of(line.split(" ; ", -1)))
                        .toList();
        source.run(
                "SET sql_mode = ''",
                IntStream.range(0, columns.size())
                        .mapToObj(index -> "c" + index + " " + columns.get(index).getFirst())
                        .collect(Collectors.joining(", ", "CREATE TABLE t (id INT KEY, ", ")")));
        insert(columns, 0);
        startMirror();
        // The definitions now come from the bookmarks.
        reopen();
        insert(columns, ROW_COUNT);
        tarn.await("SELECT count(*) FROM d.t", "" + 2 * ROW_COUNT);

        List<String> expected = new ArrayList<>();
        List<String> found = new ArrayList<>();
        for (int index = 0; index < columns.size(); index++) {
            List<String> column = columns.get(index);
            String value =
                    column.getFirst().matches(".*(BINARY|BLOB|POINT).*")
                            ? "upper(hex(c%d))"
                            : "c%d";
            String select = "SELECT " + value.formatted(index) + " FROM d.t ORDER BY id";
            found.add(column.getFirst() + tarn.rows(select));
            expected.add(
                    column.getFirst()
                            + IntStream.range(0, 2 * ROW_COUNT)
                                    .mapToObj(row -> textOf(cell(column, row)))
                                    .toList());
        }
        assertThat(found).filteredOn(column -> !expected.contains(column)).isEmpty();
        assertAllEqual();
    }

    @Test
    void valuesMayBeLargerThanAPacket() throws Exception {
        source.run(
                "CREATE TABLE t (id INT KEY, v LONGTEXT, j JSON)",
                "INSERT INTO t VALUES (1, REPEAT('x', 17000000), JSON_ARRAY(REPEAT('y', 70000),"
                        + " 70000, '\\n\\Z'))");
        startMirror();
        source.run("INSERT INTO t SELECT 2, v, j FROM t");
        tarn.await(
                "SELECT count(*), count(DISTINCT j), min(length(v)) FROM d.t", "2 | 1 | 17000000");
    }

    private void insert(List<List<String>> columns, int firstId) throws SQLException {
        for (int id = firstId; id < firstId + ROW_COUNT; id++) {
            var values = new StringJoiner(", ", "INSERT INTO t VALUES (" + id + ", ", ")");
            for (List<String> column : columns) {
                values.add(cell(column, id).replaceFirst(" => .*", ""));
            }
            source.run(values.toString());
        }
    }

    private static String cell(List<String> column, int id) {
        int index = 1 + id % ROW_COUNT;
        return index < column.size() ? column.get(index) : "NULL";
    }

    private static String textOf(String cell) {
        return cell.contains(" => ")
                ? cell.replaceFirst(".* => ", "")
                : cell.replaceFirst("^'(.*)'$", "$1");
    }
}
