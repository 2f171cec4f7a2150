package dev.tarn.mysql.wire;

import dev.tarn.connector.Cancellation;
import dev.tarn.error.ErrorCode;
import dev.tarn.error.SqlError;
import java.io.IOException;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/// A connection that has logged in. Every wait on it can be cancelled.
public final class Connection implements AutoCloseable {
    private static final int QUERY = 3;
    private static final int OK = 0;
    private static final int END = 0xFE;
    private static final int ERROR = 0xFF;
    private static final int LONGEST_END_PACKET = 8;
    private static final int HEADER_BYTES = 4;
    private static final int FULL_PACKET_BYTES = 0xFF_FFFF;
    private static final int BUFFER_BYTES = 1 << 16;
    private static final int SLICE_MILLIS = 50;
    private static final Duration LONGEST_SILENCE = Duration.ofMinutes(2);

    private final Login login;
    private final Cancellation cancellation;
    private final Socket plain = new Socket();
    private final Socket socket;
    private final byte[] buffer = new byte[BUFFER_BYTES];
    private int position;
    private int end;

    public Connection(Login login, Cancellation cancellation) {
        this.login = login;
        this.cancellation = cancellation;
        try {
            socket = Handshake.perform(plain, login);
        } catch (IOException failure) {
            close();
            throw SqlError.of(
                            ErrorCode.IO_FAILURE,
                            "cannot connect to MySQL at %s: %s",
                            login,
                            failure instanceof UnknownHostException
                                    ? "no such host"
                                    : failure.getMessage())
                    .causedBy(failure);
        } catch (RuntimeException failure) {
            close();
            throw failure;
        }
    }

    /// Runs a statement, and gives its rows as text, where NULL is empty.
    public List<List<String>> query(String sql) {
        List<List<String>> rows = new ArrayList<>();
        if (start(sql)) {
            for (Optional<Payload> row = nextRow(); row.isPresent(); row = nextRow()) {
                List<String> cells = new ArrayList<>();
                while (row.get().remaining() > 0) {
                    cells.add(Objects.toString(row.get().cell(), ""));
                }
                rows.add(cells);
            }
        }
        return rows;
    }

    /// Says whether the statement has rows, which must then all be read.
    public boolean start(String sql) {
        send(QUERY, sql.getBytes(StandardCharsets.UTF_8));
        if (receive().peek() == OK) {
            return false;
        }
        while (nextRow().isPresent()) {
            // The columns are described first, and their list ends as that of the rows does.
        }
        return true;
    }

    public Optional<Payload> nextRow() {
        Payload packet = receive();
        return packet.peek() == END && packet.remaining() <= LONGEST_END_PACKET
                ? Optional.empty()
                : Optional.of(packet);
    }

    public void send(int command, byte[] arguments) {
        ByteBuffer packet =
                ByteBuffer.allocate(HEADER_BYTES + 1 + arguments.length)
                        .order(ByteOrder.LITTLE_ENDIAN)
                        .putInt(1 + arguments.length)
                        .put((byte) command)
                        .put(arguments);
        try {
            socket.getOutputStream().write(packet.array());
        } catch (IOException failure) {
            throw lost(String.valueOf(failure.getMessage()));
        }
    }

    /// Whether some bytes come within `patience`.
    public boolean awaits(Duration patience) {
        try {
            if (position < end) {
                return true;
            }
            if (patience.isZero()
                    && socket.getInputStream().available() == 0
                    && plain.getInputStream().available() == 0) {
                return false;
            }
            socket.setSoTimeout(Math.clamp(patience.toMillis(), 1, SLICE_MILLIS));
            end = socket.getInputStream().read(buffer);
            position = 0;
            if (end < 0) {
                throw lost("the server has closed it");
            }
            return true;
        } catch (SocketTimeoutException _) {
            return false;
        } catch (IOException failure) {
            throw lost(String.valueOf(failure.getMessage()));
        }
    }

    public SqlError lost(String reason) {
        return SqlError.of(
                ErrorCode.IO_FAILURE, "lost the connection to MySQL at %s: %s", login, reason);
    }

    @Override
    public void close() {
        try {
            plain.close();
        } catch (IOException _) {
            // Nothing was waiting to be written.
        }
    }

    static Refusal refusalIn(Payload packet) {
        packet.skip(1);
        int number = (int) packet.little(2);
        return new Refusal(number, packet.rest().toString().replaceFirst("^#\\w{5}", ""));
    }

    /// A packet of the greatest length goes on in the next.
    private Payload receive() {
        byte[] whole = new byte[0];
        int length;
        do {
            byte[] header = new byte[HEADER_BYTES];
            read(header, 0);
            length = (int) new Payload(header).little(3);
            whole = Arrays.copyOf(whole, whole.length + length);
            read(whole, whole.length - length);
        } while (length == FULL_PACKET_BYTES);
        var packet = new Payload(whole);
        if (packet.peek() == ERROR) {
            throw refusalIn(packet);
        }
        return packet;
    }

    private void read(byte[] target, int from) {
        int filled = from;
        while (filled < target.length) {
            if (position == end) {
                refill();
            }
            int length = Math.min(target.length - filled, end - position);
            System.arraycopy(buffer, position, target, filled, length);
            position += length;
            filled += length;
        }
    }

    private void refill() {
        long startNanos = System.nanoTime();
        do {
            cancellation.check();
            if (System.nanoTime() - startNanos > LONGEST_SILENCE.toNanos()) {
                throw lost("the server does not answer");
            }
        } while (!awaits(LONGEST_SILENCE));
    }
}
