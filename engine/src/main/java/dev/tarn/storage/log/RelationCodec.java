package dev.tarn.storage.log;

import dev.tarn.catalog.Computed;
import dev.tarn.catalog.Job;
import dev.tarn.catalog.MirrorState;
import dev.tarn.catalog.Relation;
import dev.tarn.catalog.StoredSql;
import dev.tarn.catalog.TableColumn;
import dev.tarn.catalog.TableName;
import dev.tarn.dialect.Dialect;
import dev.tarn.dialect.Semantics;
import dev.tarn.storage.disk.FieldReader;
import dev.tarn.storage.disk.FieldWriter;
import dev.tarn.type.Field;
import java.io.IOException;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/// The form of a table's or a view's definition in the log.
public final class RelationCodec {
    private static final int STORED_TABLE = 1;
    private static final int CONNECTOR_TABLE = 2;
    private static final int VIEW = 3;
    private static final int MAINTAINED_VIEW = 4;

    private static final List<Computed.Kind> COMPUTED_KINDS =
            List.of(
                    Computed.Kind.DEFAULT,
                    Computed.Kind.MATERIALIZED,
                    Computed.Kind.ALIAS,
                    Computed.Kind.AS,
                    Computed.Kind.EPHEMERAL,
                    Computed.Kind.METADATA,
                    Computed.Kind.VIRTUAL_METADATA);

    private RelationCodec() {}

    public static void write(FieldWriter out, Relation relation) throws IOException {
        writeName(out, relation.name());
        out.writeList(relation.columns(), column -> writeColumn(out, column));
        writeSql(out, relation.definition());
        switch (relation) {
            case Relation.StoredTable table -> {
                out.writeTag(STORED_TABLE);
                out.writeLong(table.id());
                out.writeMap(table.properties(), out::writeText);
                StatisticsCodec.write(out, table.statistics());
                LayoutCodec.write(out, table.layout());
                DesignCodec.write(out, table.design());
            }
            case Relation.ConnectorTable table -> {
                out.writeTag(CONNECTOR_TABLE);
                DesignCodec.write(out, table.design());
                StatisticsCodec.write(out, table.statistics());
            }
            case Relation.View view when view.maintained().isPresent() -> {
                Relation.Maintained kept = view.maintained().get();
                out.writeTag(MAINTAINED_VIEW);
                writeSql(out, view.query());
                out.writeLong(kept.id());
                out.writeList(kept.reads(), read -> writeName(out, read));
                out.writeText(kept.digest());
            }
            case Relation.View view -> {
                out.writeTag(VIEW);
                writeSql(out, view.query());
                out.writeOptional(
                        view.trigger(),
                        trigger -> {
                            writeName(out, trigger.source());
                            writeName(out, trigger.target());
                            out.writeFlag(trigger.ownsTarget());
                        });
            }
        }
    }

    public static Relation read(FieldReader in) throws IOException {
        TableName name = readName(in);
        List<TableColumn> columns = in.readList(() -> readColumn(in));
        StoredSql definition = readSql(in);
        return switch (in.readTag()) {
            case STORED_TABLE ->
                    new Relation.StoredTable(
                            in.readLong(),
                            name,
                            columns,
                            definition,
                            in.readMap(in::readText),
                            StatisticsCodec.read(in),
                            LayoutCodec.read(in),
                            DesignCodec.read(in));
            case CONNECTOR_TABLE ->
                    new Relation.ConnectorTable(
                            name,
                            columns,
                            definition,
                            DesignCodec.readConnector(in),
                            StatisticsCodec.read(in));
            case VIEW ->
                    new Relation.View(
                            name,
                            columns,
                            definition,
                            readSql(in),
                            in.readOptional(() ->
                                    new Relation.Trigger(
                                            readName(in), readName(in), in.readFlag())));
            case MAINTAINED_VIEW ->
                    new Relation.View(name, columns, definition, readSql(in), Optional.empty())
                            .keptAs(
                                    new Relation.Maintained(
                                            in.readLong(),
                                            in.readList(() -> readName(in)),
                                            in.readText()));
            default -> throw new IOException("unknown kind of relation");
        };
    }

    public static void writeJob(FieldWriter out, Job job) throws IOException {
        out.writeText(job.name());
        out.writeLong(job.id());
        out.writeText(job.key());
        writeSql(out, job.definition());
        out.writeFlag(job.isStopped());
        out.writeOptional(job.database(), out::writeText);
        out.writeMap(job.mirror().pauses(), out::writeText);
        out.writeList(job.mirror().toCopy(), out::writeText);
    }

    public static Job readJob(FieldReader in) throws IOException {
        return new Job(
                in.readText(),
                in.readLong(),
                in.readText(),
                readSql(in),
                in.readFlag(),
                in.readOptional(in::readText),
                new MirrorState(in.readMap(in::readText), Set.copyOf(in.readList(in::readText))));
    }

    public static void writeName(FieldWriter out, TableName name) throws IOException {
        out.writeText(name.database());
        out.writeText(name.table());
    }

    public static TableName readName(FieldReader in) throws IOException {
        return new TableName(in.readText(), in.readText());
    }

    private static void writeColumn(FieldWriter out, TableColumn column) throws IOException {
        writeField(out, column.field());
        out.writeOptional(
                column.computed(),
                computed -> {
                    writeKind(out, computed.kind(), COMPUTED_KINDS);
                    writeSql(out, computed.sql());
                });
        out.writeOptional(column.comment(), out::writeText);
        out.writeOptional(column.mergedBy(), out::writeText);
        out.writeOptional(column.declaredType(), out::writeText);
    }

    private static TableColumn readColumn(FieldReader in) throws IOException {
        return new TableColumn(
                readField(in),
                in.readOptional(() -> new Computed(readKind(in, COMPUTED_KINDS), readSql(in))),
                in.readOptional(in::readText),
                in.readOptional(in::readText),
                in.readOptional(in::readText));
    }

    /// A kind's tag is its place in `kinds`, from 1, so a new kind joins such a list at the end.
    static <T> void writeKind(FieldWriter out, T kind, List<T> kinds) throws IOException {
        assert kinds.contains(kind) : kind;
        out.writeTag(kinds.indexOf(kind) + 1);
    }

    static <T> T readKind(FieldReader in, List<T> kinds) throws IOException {
        int tag = in.readTag();
        if (tag < 1 || tag > kinds.size()) {
            throw new IOException("unknown kind of table or column");
        }
        return kinds.get(tag - 1);
    }

    static void writeField(FieldWriter out, Field field) throws IOException {
        out.writeText(field.name());
        out.writeType(field.type());
        out.writeFlag(field.nullable());
    }

    static Field readField(FieldReader in) throws IOException {
        return new Field(in.readText(), in.readType(), in.readFlag());
    }

    public static void writeSql(FieldWriter out, StoredSql sql) throws IOException {
        out.writeText(sql.text());
        out.writeText(sql.semantics().dialect().sqlName());
        out.writeText(sql.semantics().timeZone().getId());
        out.writeMap(sql.semantics().options(), out::writeText);
        out.writeText(sql.database());
    }

    public static StoredSql readSql(FieldReader in) throws IOException {
        return new StoredSql(
                in.readText(),
                new Semantics(
                        Dialect.named(in.readText()),
                        ZoneId.of(in.readText()),
                        in.readMap(in::readText)),
                in.readText());
    }
}
