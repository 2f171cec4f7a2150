package dev.tarn.mysql.binlog;

import dev.tarn.mysql.wire.Connection;
import dev.tarn.mysql.wire.Payload;
import dev.tarn.type.Bytes;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// Reads the binary log as a replica does. The server sends no faster than it is read.
///
/// ```
/// event   0  seconds(4) type(1) server(4) length(4) end(4) flags(2)  body  [checksum(4)]
/// ```
public final class Binlog implements AutoCloseable {
    private static final int DUMP_COMMAND = 0x12;
    private static final int CHECKSUM_BYTES = 4;
    private static final int TABLE_ID_BYTES = 6;
    private static final int STANDALONE_FLAG = 1;
    private static final int LEAST_REPLICA_ID = 1 << 24;
    private static final Duration LONGEST_SILENCE = Duration.ofSeconds(30);

    private static final int QUERY = 2;
    private static final int ROTATE = 4;
    private static final int FORMAT = 15;
    private static final int COMMIT = 16;
    private static final int LOAD_QUERY = 18;
    private static final int TABLE_MAP = 19;
    private static final int OLD_INSERT = 23;
    private static final int OLD_UPDATE = 24;
    private static final int OLD_DELETE = 25;
    private static final int INCIDENT = 26;
    private static final int HEARTBEAT = 27;
    private static final int INSERT = 30;
    private static final int UPDATE = 31;
    private static final int DELETE = 32;
    private static final int XA_PREPARE = 38;
    private static final int PARTIAL_UPDATE = 39;
    private static final int COMPRESSED_TRANSACTION = 40;
    private static final int MARIADB_BEGIN = 162;
    private static final int COMPRESSED_QUERY = 165;
    private static final int LAST_COMPRESSED_ROWS = 171;
    private static final int LOAD_FIELDS_BYTES = 13;

    private static final Pattern XA = Pattern.compile("XA (END|COMMIT|ROLLBACK) (.*)");
    private static final Event OTHER = new Event.Other();

    private record TableMap(String database, String table, Bytes columns) {}

    private final Connection connection;
    private final Map<Long, TableMap> tables = new HashMap<>();
    private Position position;
    private long fileStamp;
    private long lastEnd;
    private long lastSeconds;
    private long lastNanos = System.nanoTime();
    private boolean hasChecksums;
    private boolean isInTransaction;
    private boolean isPastLastOffset;

    /// Takes over the server's connection.
    public Binlog(Server server, Position start) {
        connection = server.connection();
        position = start;
        hasChecksums = server.addsChecksums();
        try {
            connection.query(
                    """
                    SET @master_binlog_checksum = @@global.binlog_checksum,
                        @source_binlog_checksum = @@global.binlog_checksum,
                        @master_heartbeat_period = 1000000000, @source_heartbeat_period = 1000000000,
                        @mariadb_slave_capability = 4\
                    """);
            byte[] file = start.file().getBytes(StandardCharsets.UTF_8);
            // The server drops a replica when another comes with its id.
            int id = ThreadLocalRandom.current().nextInt(LEAST_REPLICA_ID, Integer.MAX_VALUE);
            connection.send(
                    DUMP_COMMAND,
                    ByteBuffer.allocate(Integer.BYTES + Short.BYTES + Integer.BYTES + file.length)
                            .order(ByteOrder.LITTLE_ENDIAN)
                            .putInt((int) start.offset())
                            .putShort((short) 0)
                            .putInt(id)
                            .put(file)
                            .array());
            while (fileStamp == 0) {
                next();
            }
        } catch (RuntimeException failure) {
            close();
            throw failure;
        }
    }

    /// Where the last whole transaction ended.
    public Position position() {
        return position;
    }

    /// When the position's file was begun, which tells it from another of its name. 0 if unknown.
    public long fileStamp() {
        return fileStamp;
    }

    public boolean isBetweenTransactions() {
        return !isInTransaction && !isPastLastOffset;
    }

    public Duration lag() {
        long millis = System.currentTimeMillis() - TimeUnit.SECONDS.toMillis(lastSeconds + 1);
        return lastSeconds > 0 && millis > 0 && connection.awaits(Duration.ZERO)
                ? Duration.ofMillis(millis)
                : Duration.ZERO;
    }

    public Optional<Event> poll(Duration patience) {
        if (connection.awaits(patience)) {
            lastNanos = System.nanoTime();
            return Optional.of(next());
        }
        if (System.nanoTime() - lastNanos > LONGEST_SILENCE.toNanos()) {
            throw connection.lost("the server sends no heartbeat");
        }
        return Optional.empty();
    }

    @Override
    public void close() {
        connection.close();
    }

    private Event next() {
        Payload body =
                connection.nextRow().orElseThrow(() -> connection.lost("the server is stopping"));
        body.skip(1);
        long seconds = body.little(4);
        int type = body.unsignedByte();
        body.skip(2 * Integer.BYTES);
        long end = body.little(4);
        body.skip(Short.BYTES);
        if (type == FORMAT) {
            body.skip(body.remaining() - CHECKSUM_BYTES - 1);
            hasChecksums = body.peek() != 0;
            fileStamp = seconds;
        } else if (hasChecksums) {
            body.dropLast(CHECKSUM_BYTES);
        }
        if (type == ROTATE) {
            rotate(body);
            return OTHER;
        }
        if (type == HEARTBEAT) {
            lastSeconds = 0;
            return OTHER;
        }
        Event event = read(type, body);
        if (type != FORMAT && end != 0) {
            // Offsets have 32 bits, so a huge transaction leaves none until the next file.
            isPastLastOffset |= end < lastEnd;
            lastEnd = end;
            lastSeconds = seconds;
        }
        if (isBetweenTransactions() && end > position.offset()) {
            position = new Position(position.file(), end);
            tables.clear();
        }
        return event;
    }

    private void rotate(Payload body) {
        long offset = body.little(8);
        var next = new Position(body.rest().toString(), offset);
        if (!next.file().equals(position.file())) {
            if (isInTransaction) {
                throw connection.lost("a file of the log ends within a transaction");
            }
            position = next;
            fileStamp = 0;
            lastEnd = 0;
            isPastLastOffset = false;
        }
    }

    private Event read(int type, Payload body) {
        return switch (type) {
            case QUERY, LOAD_QUERY -> statement(body, type == LOAD_QUERY ? LOAD_FIELDS_BYTES : 0);
            case MARIADB_BEGIN -> {
                body.skip(Long.BYTES + Integer.BYTES);
                isInTransaction = (body.peek() & STANDALONE_FLAG) == 0;
                yield OTHER;
            }
            case COMMIT -> end(OTHER);
            case XA_PREPARE -> end(new Event.XaPrepared(/* isCommitted= */ body.peek() != 0));
            case TABLE_MAP -> map(body);
            case OLD_INSERT, INSERT -> rows(Event.Kind.INSERT, body, type == INSERT);
            case OLD_UPDATE, UPDATE -> rows(Event.Kind.UPDATE, body, type == UPDATE);
            case OLD_DELETE, DELETE -> rows(Event.Kind.DELETE, body, type == DELETE);
            case COMPRESSED_TRANSACTION, COMPRESSED_QUERY ->
                    new Event.Unreadable("the binlog has a compressed event");
            case INCIDENT -> new Event.Unreadable("the server says that its binlog has a gap");
            default ->
                    type == PARTIAL_UPDATE
                                    || (type > COMPRESSED_QUERY && type <= LAST_COMPRESSED_ROWS)
                            ? rows(Event.Kind.ABRIDGED, body, /* hasExtras= */ false)
                            : OTHER;
        };
    }

    private Event statement(Payload body, int moreFieldBytes) {
        body.skip(2 * Integer.BYTES);
        int databaseLength = body.unsignedByte();
        body.skip(Short.BYTES);
        body.skip((int) body.little(2) + moreFieldBytes);
        String database = body.bytes(databaseLength).toString();
        body.skip(1);
        String text = body.rest().toString();
        if (text.equals("BEGIN") || text.startsWith("XA START")) {
            isInTransaction = true;
            return OTHER;
        }
        if (text.startsWith("ROLLBACK")) {
            var doubt = new Event.Doubt("the binlog has rows of it that were rolled back");
            return text.equals("ROLLBACK") ? end(doubt) : doubt;
        }
        Matcher xa = XA.matcher(text);
        if (xa.matches()) {
            return xa.group(1).equals("END")
                    ? new Event.XaEnd(xa.group(2))
                    : end(new Event.XaOutcome(xa.group(2), xa.group(1).equals("COMMIT")));
        }
        return text.equals("COMMIT") ? end(OTHER) : new Event.Sql(database, text);
    }

    private Event end(Event event) {
        isInTransaction = false;
        return event;
    }

    private Event map(Payload body) {
        long id = body.little(TABLE_ID_BYTES);
        body.skip(Short.BYTES);
        String database = body.bytes(body.unsignedByte()).toString();
        body.skip(1);
        String table = body.bytes(body.unsignedByte()).toString();
        body.skip(1);
        tables.put(id, new TableMap(database, table, body.rest()));
        return OTHER;
    }

    private Event rows(Event.Kind kind, Payload body, boolean hasExtras) {
        TableMap map = tables.get(body.little(TABLE_ID_BYTES));
        body.skip(Short.BYTES);
        if (hasExtras) {
            body.skip((int) body.little(2) - Short.BYTES);
        }
        return map == null
                ? OTHER
                : new Event.RowChanges(
                        map.database(), map.table(), kind, map.columns(), body.rest());
    }
}
