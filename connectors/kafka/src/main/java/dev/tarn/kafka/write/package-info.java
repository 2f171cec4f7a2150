/// A topic as a sink.
@NullMarked
package dev.tarn.kafka.write;

import org.jspecify.annotations.NullMarked;
