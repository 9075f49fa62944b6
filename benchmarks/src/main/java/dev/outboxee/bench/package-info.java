/** The driver: it starts a database and servers, runs workloads on them, and prints the figures. */
@NullMarked
package dev.outboxee.bench;

import org.jspecify.annotations.NullMarked;
