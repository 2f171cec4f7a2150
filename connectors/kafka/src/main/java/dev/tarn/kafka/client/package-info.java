/// Kafka's clients, made so that a call can be cancelled and a failure gives away no secret.
@NullMarked
package dev.tarn.kafka.client;

import org.jspecify.annotations.NullMarked;
