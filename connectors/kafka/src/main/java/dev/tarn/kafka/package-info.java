/// The connectors `kafka` and `upsert-kafka`, with Flink's options. Each package uses only those
/// before it: `client` talks to brokers, `table` reads a table's options, and `read` and `write`
/// move its rows. How far a job has come is kept in the job's own commits, and never in Kafka.
@NullMarked
package dev.tarn.kafka;

import org.jspecify.annotations.NullMarked;
