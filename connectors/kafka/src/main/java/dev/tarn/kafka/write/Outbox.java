package dev.tarn.kafka.write;

import dev.tarn.connector.Bookmarks;
import dev.tarn.type.Bytes;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.internals.RecordHeader;

/// The messages of a job's last epoch, among its bookmarks. Each bookmark holds those of one batch:
///
/// ```
/// page    = count, message...
/// message = key, value, timestamp or -1, count, (name, value)...
/// ```
///
/// Bytes come after their length, which is -1 if there are none.
record Outbox(Bookmarks bookmarks) {
    private static final String PAGE = "outbox ";
    private static final int ABSENT = -1;

    void put(int number, List<Message> page) {
        var buffer = new ByteArrayOutputStream();
        try (var out = new DataOutputStream(buffer)) {
            out.writeInt(page.size());
            for (Message message : page) {
                write(out, message.key());
                write(out, message.value());
                out.writeLong(message.timestampMillis().orElse(ABSENT));
                out.writeInt(message.headers().size());
                for (Header header : message.headers()) {
                    write(out, Optional.of(Bytes.of(header.key())));
                    write(out, Optional.ofNullable(header.value()).map(Bytes::of));
                }
            }
        } catch (IOException e) {
            throw new AssertionError("memory takes any bytes", e);
        }
        bookmarks.put(PAGE + number, Bytes.of(buffer.toByteArray()));
    }

    List<List<Message>> pages() {
        return IntStream.iterate(0, number -> number + 1)
                .mapToObj(number -> bookmarks.get(PAGE + number))
                .takeWhile(Optional::isPresent)
                .map(page -> messagesOf(page.orElseThrow()))
                .toList();
    }

    void clear() {
        bookmarks.names().stream().filter(name -> name.startsWith(PAGE)).forEach(bookmarks::remove);
    }

    private static List<Message> messagesOf(Bytes page) {
        ByteBuffer in = ByteBuffer.wrap(page.array(), page.offset(), page.length());
        List<Message> messages = new ArrayList<>();
        for (int left = in.getInt(); left > 0; left--) {
            Optional<Bytes> key = read(in);
            Optional<Bytes> value = read(in);
            long millis = in.getLong();
            List<Header> headers = new ArrayList<>();
            for (int headersLeft = in.getInt(); headersLeft > 0; headersLeft--) {
                headers.add(
                        new RecordHeader(
                                read(in).orElseThrow().toString(),
                                read(in).map(Bytes::toArray).orElse(null)));
            }
            messages.add(
                    new Message(
                            key,
                            value,
                            millis == ABSENT ? OptionalLong.empty() : OptionalLong.of(millis),
                            headers));
        }
        return messages;
    }

    private static void write(DataOutputStream out, Optional<Bytes> bytes) throws IOException {
        out.writeInt(bytes.map(Bytes::length).orElse(ABSENT));
        if (bytes.isPresent()) {
            out.write(bytes.get().array(), bytes.get().offset(), bytes.get().length());
        }
    }

    private static Optional<Bytes> read(ByteBuffer in) {
        int length = in.getInt();
        if (length == ABSENT) {
            return Optional.empty();
        }
        byte[] bytes = new byte[length];
        in.get(bytes);
        return Optional.of(Bytes.of(bytes));
    }
}
