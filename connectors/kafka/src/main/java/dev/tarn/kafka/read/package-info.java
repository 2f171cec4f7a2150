/// Topics as a source. One consumer is assigned every partition, and joins no group.
@NullMarked
package dev.tarn.kafka.read;

import org.jspecify.annotations.NullMarked;
