package dev.tarn.mysql.schema;

import java.util.List;
import java.util.stream.Stream;

/// The families of MySQL's types, each with the names that belong to it.
public enum Kind {
    INTEGER("tinyint smallint mediumint int bigint"),
    DECIMAL("decimal"),
    FLOAT("float"),
    DOUBLE("double"),
    BIT("bit"),
    YEAR("year"),
    DATE("date"),
    TIME("time"),
    DATETIME("datetime"),
    TIMESTAMP("timestamp"),
    CHAR("char"),
    VARCHAR("varchar"),
    TEXT("tinytext text mediumtext longtext"),
    BINARY("binary"),
    VARBINARY("varbinary"),
    BLOB("tinyblob blob mediumblob longblob"),
    ENUM("enum"),
    SET("set"),
    JSON("json"),
    GEOMETRY(
            "geometry point linestring polygon multipoint multilinestring multipolygon"
                    + " geometrycollection geomcollection"),
    UUID("uuid"),
    UNKNOWN("");

    private final String names;

    Kind(String names) {
        this.names = names;
    }

    static Kind of(String typeName) {
        return Stream.of(values())
                .filter(kind -> List.of(kind.names.split(" ")).contains(typeName))
                .findFirst()
                .orElse(UNKNOWN);
    }

    boolean hasCharacters() {
        return this == CHAR || this == VARCHAR || this == TEXT || this == ENUM || this == SET;
    }
}
