package dev.tarn.kafka.write;

import dev.tarn.type.Bytes;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.apache.kafka.common.header.Header;

/// What is to be sent for a row.
///
/// @param value none for a tombstone
record Message(
        Optional<Bytes> key,
        Optional<Bytes> value,
        OptionalLong timestampMillis,
        List<Header> headers) {}
