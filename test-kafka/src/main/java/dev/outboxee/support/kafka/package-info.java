/** Kafka and Debezium from their Maven artifacts, on loopback. */
@NullMarked
package dev.outboxee.support.kafka;

import org.jspecify.annotations.NullMarked;
